#include "app/screens/coach/skill_chart.h"

#include <cmath>
#include <numbers>

#include "app/screens/coach/coach_art.h"
#include "app/widgets/dates.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"

namespace koolkey {
namespace {

std::string skillText(const Skill& skill) {
    return skill.rating ? ratingText(*skill.rating) + (skill.atLeast ? "+" : "") : "?";
}

void drawSpokeLabel(Ui& ui, const Box& frame, const CoachReport& report, Pattern pattern) {
    const Skill& skill = report.skills.of[patternIndex(pattern)];
    Box box = frame.inset(6, 4);
    drawFitted(ui, patternTitle(pattern).translated(), box.cutTop(18, 2),
               kNoteStyle.in(report.weakestPattern() == pattern ? kWarm : kText).centered());
    drawPatternPicture(ui, box.cutLeft(30, 6), pattern);
    drawFitted(ui, skillText(skill), box,
               {22, skill.rating ? patternColor(pattern) : kMuted, Weight::Display});
    if (!skill.fall) return;
    const PointF at{frame.right() - 4, frame.y + 12};
    ui.polygon({{at.x - 5, at.y - 4}, {at.x + 5, at.y - 4}, {at.x, at.y + 5}}, kWarm);
}

void drawSkillHistory(Ui& ui, Box plot, const Skills& skills, Pattern pattern) {
    const std::vector<float>& history = skills.of[patternIndex(pattern)].history;
    const auto first = std::ranges::find_if(history, [](float each) { return each > 0; });
    const std::span<const float> shown(first, history.end());
    if (shown.size() < 2 || plot.height < 60) return;
    const auto [low, high] = std::ranges::minmax(shown);
    const Box dates = plot.cutBottom(16, 6);
    ui.text(dayText(skills.dates[history.size() - shown.size()]), dates, {12, kMuted});
    ui.text(dayText(skills.dates.back()), dates, Style{12, kMuted}.atRight());
    ui.fill({plot.x, plot.bottom(), plot.width, 1}, kLine);
    plot = plot.inset(4, 6);
    const auto pointAt = [&, least = low, span = std::max(high - low, 1.0F)](std::size_t i) {
        return PointF{plot.across(static_cast<double>(i) / static_cast<double>(shown.size() - 1)),
                      plot.bottom() - plot.height * (shown[i] - least) / span};
    };
    for (std::size_t i = 1; i < shown.size(); ++i)
        ui.line(pointAt(i - 1), pointAt(i), 2.5, patternColor(pattern));
    ui.dot(pointAt(shown.size() - 1), 4.5, patternColor(pattern));
}

}  // namespace

void drawSkillWeb(Ui& ui, const Box& box, const CoachReport& report, Pattern chosen,
                  const std::function<void(Pattern)>& choose) {
    constexpr double kLabelWidth = 112;
    constexpr double kLabelHeight = 60;
    const double radius = std::min(box.width / 2 - kLabelWidth, (box.height - 2 * kLabelHeight - 16) / 1.9);
    const PointF centre{box.centerX(), box.centerY() + 0.05 * radius};
    const auto pointAt = [centre](std::size_t spoke, double across, double up) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(spoke) / kPatternCount;
        return PointF{centre.x + across * std::sin(angle), centre.y - up * std::cos(angle)};
    };
    const auto ringAt = [&](std::size_t spoke, double share) {
        return pointAt(spoke, share * radius, share * radius);
    };
    const auto skillAt = [&](std::size_t spoke) {
        const double rating = report.skills.of[spoke % kPatternCount].rating.value_or(0);
        return ringAt(spoke, rating / std::max(1.08 * report.skills.best(), 3.0));
    };
    for (std::size_t spoke = 0; spoke < kPatternCount; ++spoke)
        ui.polygon({centre, ringAt(spoke, 1), ringAt(spoke + 1, 1)}, kBackground.faded(0.6));
    for (std::size_t spoke = 0; spoke < kPatternCount; ++spoke) {
        for (const double share : {1.0 / 3, 2.0 / 3, 1.0})
            ui.line(ringAt(spoke, share), ringAt(spoke + 1, share), 1.2, kLine);
        ui.polygon({centre, skillAt(spoke), skillAt(spoke + 1)}, kAccent.faded(0.3));
    }
    for (const Pattern pattern : kPatterns) {
        const std::size_t spoke = patternIndex(pattern);
        ui.line(centre, ringAt(spoke, 1), 1.5, pattern == chosen ? patternColor(pattern) : kLine);
        if (report.skills.level) ui.line(skillAt(spoke), skillAt(spoke + 1), 2.5, kAccent);
    }
    for (const Pattern pattern : kPatterns) {
        const std::size_t spoke = patternIndex(pattern);
        if (report.skills.of[spoke].rating)
            ui.dot(skillAt(spoke), pattern == chosen ? 8 : 5.5, patternColor(pattern));
        const PointF at = pointAt(spoke, radius + kLabelWidth / 2 + 4, radius + kLabelHeight / 2 + 12);
        const Box label = Box{at.x, at.y}.centered(kLabelWidth, kLabelHeight);
        const bool hovered = ui.clickable(label, [choose, pattern] { choose(pattern); });
        if (hovered || pattern == chosen) ui.panel(label, kRaised.faded(pattern == chosen ? 0.95 : 0.5));
        drawSpokeLabel(ui, label, report, pattern);
    }
}

void drawSkillDetails(Ui& ui, const Box& frame, const CoachReport& report, Pattern pattern,
                      const Controls& controls) {
    const Skill& skill = report.skills.of[patternIndex(pattern)];
    const Color color = patternColor(pattern);
    ui.panel(frame);
    Box box = frame.inset(16, 14);
    const auto say = [&](const std::string& text, Color ink) {
        box.cutTop(ui.paragraph(text, box, kNoteStyle.in(ink)), 8);
    };
    Box top = box.cutTop(68, 8);
    drawPatternPicture(ui, top.cutLeft(60, 14), pattern);
    drawFitted(ui, patternTitle(pattern).translated(), top.cutTop(26), {20, color, Weight::Display});
    ui.text(skillText(skill), top, {38, kText, Weight::Display});
    say(patternMeaning(pattern), kMuted);
    if (!skill.rating) {
        say(tr("profile.skill_unknown", patternWord(pattern)), kText);
    } else {
        say(tr(skill.atLeast ? "profile.skill_at_least" : "profile.skill_means", ratingText(*skill.rating),
               kSkillAccuracy),
            kText);
    }
    if (skill.fall) {
        say(fallSentence(*skill.fall).translated(), kWarm);
    } else if (skill.change >= 0.05) {
        say(tr("profile.skill_rose", formatFixed(skill.change, 1)), kAccent);
    }
    const bool weakest = report.weakestPattern() == pattern;
    if (weakest) say(weaknessSentence(*report.weakness).translated(), kWarm);
    if (skill.rating || weakest)
        button(ui, box.cutBottom(38, 10), tr("profile.drill_pattern"), controls, Action::Drill);
    drawSkillHistory(ui, box, report.skills, pattern);
}

}  // namespace koolkey
