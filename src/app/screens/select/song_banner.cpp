#include "app/screens/select/song_banner.h"

#include "app/widgets/grades.h"
#include "app/widgets/lamps.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// A name is to be read in full: on one line if it fits, else smaller, and at last wrapped.
void drawWholeName(Ui& ui, Box& box, const std::string& name, Style style, double mostHeight) {
    constexpr double kSmallestSize = 12;
    style = shrunkToFit(ui, name, box.width, style, 0.66);
    if (ui.textWidth(name, style) <= box.width)
        return static_cast<void>(ui.text(name, box.cutBottom(style.size * 1.3), style));
    while (style.size > kSmallestSize && ui.paragraphHeight(name, box.width, style) > mostHeight)
        style.size = std::max(std::floor(style.size * 0.85), kSmallestSize);
    ui.paragraph(name, box.cutBottom(std::min(ui.paragraphHeight(name, box.width, style), mostHeight)),
                 style);
}

}  // namespace

Box SongBanner::draw(Ui& ui, Box box) const {
    box.cutBottom(6);
    drawButtons(ui, box.cutBottom(68, 16));
    if (set.unmade()) {
        drafts.draw(ui, box.cutBottom(88, 14), controls);
    } else {
        drawBest(ui, box.cutBottom(30, 10));
        drawMap(ui, box.cutBottom(48, 14));
    }
    drawNames(ui, box);
    box.cutBottom(kGap);
    return box;
}

void SongBanner::drawButtons(Ui& ui, Box line) const {
    const Mods& mods = preferences.mods();
    button(ui, line.cutLeft(std::min(line.width * 0.4, 300.0), 16), tr("ui.play"), controls, Action::Confirm,
           ButtonKind::Primary);
    line.width = std::min(line.width, 420.0);
    Box upper = line.cutTop(32, 4);
    upper.x += 6;
    upper.width -= 6;
    Mods others = mods;
    others.rate = {};
    const std::string modsOn = modsLabel(others);
    button(ui, upper.cutRight(upper.width / 2), modsOn.empty() ? tr("action.mods") : modsOn, controls,
           Action::Mods, modsOn.empty() ? ButtonKind::Plain : ButtonKind::Lit);
    button(ui, upper.cutLeft(42), "−", controls, Action::RateDown);
    button(ui, upper.cutRight(42), "+", controls, Action::RateUp);
    ui.text(rateLabel(mods.rate), upper, kFigureStyle.in(mods.rate == Rate{} ? kText : kWarm).centered());
    line.width -= 6;
    button(ui, line.column(0, 2), tr("action.practice"), controls, Action::Practice);
    button(ui, line.column(1, 2), tr("select.more"), controls, Action::Options);
}

void SongBanner::drawBest(Ui& ui, Box line) const {
    const Mods& mods = preferences.mods();
    if (!map.hasMusic()) line.cutLeft(tag(ui, line, tr("select.no_music"), kWarm), kGap);
    constexpr Style kForecastStyle = kStrongStyle.in(kAccent).atRight();
    const bool hovered = ui.clickable(line, [&keys = controls] { keys.press(Action::Scores); });
    const Style note{15, hovered ? kText : kMuted};
    const SharedPlay best = plays.best(map.key, mods, PlayList::Among::All);
    if (!best) {
        line.cutRight(ui.text(expectedAccuracy, line, kForecastStyle), kGap);
        const std::size_t others = plays.of(map.key).size() + plays.asideOf(map.key).size();
        const auto earlier = std::ranges::count_if(plays.asideOf(map.key), [this](const SharedPlay& play) {
            return plays.isOfEarlierVersion(*play);
        });
        if (earlier > 0 && plays.of(map.key).empty()) {
            ui.text(tr("select.earlier_scores", earlier), line, note);
        } else if (others > 0) {
            ui.text(tr("select.other_scores", others, rateLabel(mods.rate)), line, note);
        } else if (plays.complete) {
            ui.text(tr("select.no_scores"), line, note);
        }
        return;
    }
    const ShownScore score = standings.of(*best);
    line.cutLeft(ui.text(tr("select.your_best"), line, note), kGap);
    line.cutLeft(ui.text(score.grade, line, kBannerStyle.in(score.color)), 10);
    line.cutLeft(ui.text(score.accuracy, line, kFigureStyle), kGap);
    if (!score.rules.empty()) line.cutLeft(ui.text(score.rules, line, kCaptionStyle), kGap);
    // The results compare a play only with those that were made here.
    if (best->summary.fromOsu) line.cutLeft(tag(ui, line, tr("results.from_osu"), kOsuPink), 6);
    if (const Lamp lamp = lampOn(plays, map.key, mods); lamp != Lamp::None)
        line.cutLeft(tag(ui, line, lampName(lamp), colorOf(lamp)), kGap);
    // A real score matters more than a forecast.
    if (ui.textWidth(expectedAccuracy, kForecastStyle) <= line.width)
        ui.text(expectedAccuracy, line, kForecastStyle);
}

void SongBanner::drawMap(Ui& ui, Box line) const {
    const Rate rate = preferences.mods().rate;
    drawDifficulty(ui, line.cutLeft(difficulty.inStars ? 124 : 104, kGap), difficulty);
    const double patternWidth = std::max(ui.textWidth(patternMeaning(map.pattern), kNoteStyle), 120.0) + 56;
    const Box pattern = line.cutRight(std::min(patternWidth, line.width * 0.62), kGap);
    drawPatternExplained(ui, pattern.inset(0, 3), map.pattern);
    const Style style{19, difficulty.color(), Weight::Bold};
    ui.text(map.version, line.cutTop(26), shrunkToFit(ui, map.version, line.width, style, 0.7));
    ui.text(tr("select.length_and_bpm", formatMinutes(rate.realTime(map.lengthMs)),
               formatFixed(map.bpm * rate.factor(), 0)),
            line, kNoteStyle);
}

void SongBanner::drawNames(Ui& ui, Box& box) const {
    const Box star = Box(box).cutBottom(30).cutRight(36);
    const bool hovered = ui.clickable(star, [&keys = controls] { keys.press(Action::Favourite); });
    const bool favourite = preferences.settings().favourites.contains(set.key);
    starShape(ui, {star.centerX(), star.centerY()}, 13,
              favourite ? kWarm : (hovered ? kText : kMuted.mixed(kBackground, 0.45)));
    box.width -= 44;
    drawWholeName(ui, box, preferences.inChosenScript(set.artist, set.artistUnicode),
                  {21, kText.mixed(kMuted, 0.3)}, 40);
    box.width += 44;
    drawWholeName(ui, box, preferences.inChosenScript(set.title, set.titleUnicode), {46, kText, Weight::Bold},
                  84);
}

}  // namespace koolkey
