#include "app/screens/coach/skill_cards.h"

#include <cmath>

#include "app/widgets/dates.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr Style kSkillSmallStyle{12, kMuted};

void drawSkillChange(Ui& ui, Box box, double change) {
    if (std::abs(change) < 0.05) return;
    const Color color = change > 0 ? kAccent : kMuted;
    const PointF at{box.cutLeft(10, 3).centerX(), box.centerY()};
    const double tip = change > 0 ? -4 : 4;
    ui.polygon({{at.x - 4.5, at.y - tip}, {at.x + 4.5, at.y - tip}, {at.x, at.y + tip}}, color);
    ui.text(formatFixed(std::abs(change), 1), box, kCaptionStyle.in(color));
}

void drawSkillBar(const Ui& ui, const Box& track, const Skill& skill, double top, Color color) {
    ui.panel(track, kLine.faded(skill.rating ? 0.7 : 0.3), track.height / 2);
    if (!skill.rating) return;
    const double end = std::max(track.across(*skill.rating / top), track.x + track.height);
    ui.panel({track.x, track.y, end - track.x, track.height}, color, track.height / 2);
    // It trails off where the limit is not known.
    for (int dot = 0; skill.atLeast && dot < 3; ++dot)
        ui.dot({std::min(end + 7 + 9 * dot, track.right() - 4), track.centerY()}, 2.6,
               color.faded(0.8 - 0.2 * dot));
}

void drawSkillRow(Ui& ui, Box row, const CoachReport& report, Pattern pattern) {
    const Skill& skill = report.skills.of[patternIndex(pattern)];
    drawPatternPicture(ui, row.cutLeft(row.height, kGap), pattern);
    row = row.centered(row.width, 40);
    drawSkillChange(ui, row.cutRight(40, 6), skill.change);
    const Box figure = row.cutRight(62, kGap);
    Box upper = row.cutTop(22);
    ui.text(patternLabel(pattern), upper.cutLeft(104), kStrongStyle.in(skill.rating ? kText : kMuted));
    if (skill.rating) {
        ui.text(ratingText(*skill.rating) + (skill.atLeast ? "+" : ""), figure,
                kHeadingStyle.in(patternColor(pattern)).atRight());
    } else {
        // Short bursts can show a weakness, and give no figure.
        ui.text(report.weakestPattern() == pattern ? "No figure yet" : "Not shown yet",
                {figure.x - 8, figure.y, figure.width + 54, figure.height}, kNoteStyle.centered());
    }
    drawSkillBar(ui, upper.centered(upper.width, 9), skill, 1.12 * report.skills.level.value_or(1),
                 patternColor(pattern));
    if (report.weakestPattern() == pattern) row.cutLeft(drawTag(ui, row, "WEAKEST", kWarm), 6);
    ui.text(patternMeaning(pattern), row, kSkillSmallStyle);
}

// The points from where the skill was first shown. One point alone is drawn as a level line.
std::vector<PointF> coursePoints(const Box& plot, const Skill& skill, double low, double high) {
    std::vector<PointF> points;
    const double last = std::max<double>(static_cast<double>(skill.course.size()) - 1, 1);
    for (std::size_t i = 0; i < skill.course.size(); ++i) {
        if (skill.course[i] <= 0) continue;
        const double up = std::clamp((skill.course[i] - low) / (high - low), 0.0, 1.0);
        points.push_back({plot.across(static_cast<double>(i) / last), plot.bottom() - plot.height * up});
    }
    if (skill.course.size() == 1 && !points.empty()) points.push_back({plot.right(), points.front().y});
    return points;
}

void shadeBelowCourse(const Ui& ui, const Box& plot, const std::vector<PointF>& points, Color color) {
    // By whole columns of pixels, since the edges of neighbouring shapes would show.
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Rect from = ui.pixels({points[i - 1].x, points[i - 1].y, 0, 0});
        const Rect to = ui.pixels({points[i].x, points[i].y, 0, 0});
        for (int x = from.x; x < to.x; ++x) {
            const int y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
            ui.canvas().verticalGradient(Rect::between(x, y, x + 1, ui.pixels(plot).bottom()),
                                         color.faded(0.3), color.faded(0.02));
        }
    }
}

constexpr double kFindingHeight = 72;

// Returns the space for its words.
Box drawFindingFrame(Ui& ui, Box row, std::optional<Pattern> pattern, const Controls& controls,
                     Action drill) {
    row = row.inset(0, 4);
    if (pattern) drawPatternPicture(ui, row.cutLeft(52, kGap).centered(52, 52), *pattern);
    const Hint shown{drill, "Drill it"};
    hint(ui, row.cutRight(hintWidth(ui, controls, shown), kGap), controls, shown);
    return row;
}

void drawFindingWords(Ui& ui, Box box, const std::string& heading, Color color, const std::string& text) {
    ui.text(heading, box.cutTop(23), {17, color, Weight::Bold});
    ui.paragraph(text, box, {13, kText.mixed(kMuted, 0.4)});
}

}  // namespace

double drawTag(Ui& ui, const Box& box, std::string_view text, Color color) {
    const Style style{11, color, Weight::Bold, Align::Center};
    const Box tag{box.x, box.centerY() - 8.5, ui.textWidth(text, style) + 14, 17};
    ui.panel(tag, color.faded(0.18), tag.height / 2);
    ui.text(text, tag, style);
    return tag.width;
}

void drawSkills(Ui& ui, const Box& frame, const CoachReport& report, Pattern chosen,
                const std::function<void(Pattern)>& choose) {
    Box box = card(ui, frame, "SKILLS");
    ui.text("The map rating at which you score " + std::to_string(kSkillAccuracy) +
                "%.  + is at least.  Arrows are your last week.",
            frame.inset(16, 12).cutTop(18), kSkillSmallStyle.atRight());
    box = box.inset(-8, 0);
    const double height = (box.height + 4) / kPatternCount;
    for (const Pattern pattern : kPatterns) {
        const Box row = box.cutTop(height);
        const bool hovered = ui.clickable(row, [choose, pattern] { choose(pattern); });
        if (hovered || pattern == chosen) ui.panel(row, kRaised.faded(pattern == chosen ? 1 : 0.5), 8);
        drawSkillRow(ui, row.inset(8, 4), report, pattern);
    }
}

void drawSkillCourse(Ui& ui, const Box& frame, const Skills& skills, Pattern chosen) {
    const Skill& skill = skills.of[patternIndex(chosen)];
    Box plot = card(ui, frame, "OVER TIME");
    if (!skill.rating) {
        ui.text("Finish a map with " + std::string(patternName(chosen)) + " in it to start this graph.", plot,
                kNoteStyle.centered());
        return;
    }
    ui.text(std::string(patternLabel(chosen)) + ", from " + countText(skill.plays, "play"),
            frame.inset(16, 12).cutTop(18), kCaptionStyle.in(patternColor(chosen)).atRight());
    double low = *skill.rating;
    double high = low;
    for (const Skill& each : skills.of) {
        for (const double rating : each.course) {
            if (rating > 0) low = std::min(low, rating);
            high = std::max(high, rating);
        }
    }
    low = std::floor(low);
    high = low + 2 * std::ceil((high - low) / 2 + 0.01);

    Box dates = plot.cutBottom(14, 4);
    const Box labels = plot.cutLeft(20, 8);
    dates.cutLeft(28);
    plot = plot.inset(0, 3);
    for (const double share : {0.0, 0.5, 1.0}) {
        const double y = plot.bottom() - plot.height * share;
        ui.fill({plot.x, y, plot.width, 1}, kLine.faded(0.6));
        ui.text(formatFixed(low + (high - low) * share, 0), {labels.x, y - 7, labels.width, 14},
                kSkillSmallStyle.atRight());
    }
    ui.text(dateText(skills.dates.front()), dates, kSkillSmallStyle);
    ui.text(dateText(skills.dates.back()), dates, kSkillSmallStyle.atRight());

    const auto drawLine = [&ui](const std::vector<PointF>& points, double thickness, Color color) {
        for (std::size_t i = 1; i < points.size(); ++i) ui.line(points[i - 1], points[i], thickness, color);
    };
    for (const Pattern other : kPatterns)
        drawLine(coursePoints(plot, skills.of[patternIndex(other)], low, high), 1.2,
                 kPanel.mixed(patternColor(other), 0.3));
    const std::vector<PointF> points = coursePoints(plot, skill, low, high);
    shadeBelowCourse(ui, plot, points, patternColor(chosen));
    drawLine(points, 2.5, patternColor(chosen));
    if (!points.empty()) ui.dot(points.back(), 4.5, patternColor(chosen));
}

double findingsHeight(const CoachReport& report) {
    return 44 + kFindingHeight * (report.habit && report.weakness ? 2 : 1);
}

void drawFindings(Ui& ui, const Box& frame, const CoachReport& report, const Controls& controls,
                  bool studying) {
    Box box = card(ui, frame, "WHAT COSTS YOU");
    const bool found = report.habit || report.weakness;
    if (!found && !report.skills.level) {
        return drawFindingWords(ui, box, studying ? "Your plays are being studied" : "Play a few songs",
                                kText,
                                "Koolkey learns from every play what you are good at and what costs you. "
                                "Your plays in osu! count too.");
    }
    if (!found) {
        return drawFindingWords(
            ui, box, "No weak pattern stands out yet", kText,
            "One is named only when it costs you more than luck could explain. Play a mix of maps.");
    }
    ui.outline(frame, kWarm.faded(0.5));
    if (report.habit) {
        const Box words =
            drawFindingFrame(ui, box.cutTop(kFindingHeight), report.habitPattern(), controls, Action::Drill);
        const std::string sentence = habitSentence(*report.habit);
        const Style style{17, kWarm, Weight::Bold};
        ui.paragraph(sentence, words.centered(words.width, ui.paragraphHeight(sentence, words.width, style)),
                     style);
    }
    if (const std::optional<Pattern> weakest = report.weakestPattern()) {
        const Box words = drawFindingFrame(ui, box.cutTop(kFindingHeight), weakest, controls,
                                           report.habit ? Action::Practice : Action::Drill);
        drawFindingWords(ui, words, std::string(patternLabel(*weakest)) + " is your weakest", kWarm,
                         weaknessSentence(*report.weakness));
    }
}

}  // namespace koolkey
