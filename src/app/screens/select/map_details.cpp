#include "app/screens/select/map_details.h"

#include <cmath>

#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "chart/stars.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// A text that is to be read in full: on one line if it fits, else smaller and wrapped.
struct Fitted {
    Style style;
    double height = 0;
    bool wrapped = false;

    // Returns its width.
    double draw(Ui& ui, const std::string& text, const Box& box) const {
        if (!wrapped) return ui.text(text, box, style);
        ui.paragraph(text, box, style);
        return box.width;
    }
};

Fitted fitted(Ui& ui, const std::string& text, double width, Style style, double lineHeight,
              double mostHeight) {
    constexpr double kSmallestSize = 11;
    if (ui.textWidth(text, style) <= width) return {style, lineHeight};
    for (style.size = std::floor(style.size * 0.8);;
         style.size = std::max(std::floor(style.size * 0.85), kSmallestSize)) {
        if (ui.textWidth(text, style) <= width) return {style, lineHeight};
        const double height = ui.paragraphHeight(text, width, style);
        if (height <= mostHeight || style.size == kSmallestSize)
            return {style, std::max(std::min(height, 2 * mostHeight), lineHeight), true};
    }
}

}  // namespace

MapDetails::Reading MapDetails::read(const SongSet& set, MapKey selected, Rate rate) {
    const bool indexed = std::ranges::count(kIndexedRates, rate) > 0;

    Reading reading{selected, rate};
    for (const MapInfo& map : set.maps) {
        if (indexed && map.key != selected) continue;
        const Result<SharedMap> loaded = set.load(map);
        if (!loaded) continue;  // Playing it will say why.
        reading.stars[map.key] = starRating((*loaded)->chart, rate);
        if (map.key == selected)
            reading.graph = DensityGraph((*loaded)->chart, findPatterns((*loaded)->chart));
    }
    return reading;
}

void MapDetails::show(const SharedSet& set, MapKey map, Rate rate) {
    if (map == map_ && rate == rate_) return;
    map_ = map;
    rate_ = rate;
    job_.replace([set, map, rate](Job&) { return read(*set, map, rate); },
                 [this](Reading reading) { reading_ = std::move(reading); });
}

double MapDetails::starsOf(const MapInfo& map) const {
    const auto exact = reading_.stars.find(map.key);
    return reading_.rate == rate_ && exact != reading_.stars.end() ? exact->second : map.stars(rate_);
}

void MapDetails::draw(Ui& ui, Box box, const Controls& controls, const SongSet& set, const MapInfo& map,
                      const Events& events) {
    const std::string& title = shell_.preferences.inChosenScript(set.title, set.titleUnicode);
    const std::string& artist = shell_.preferences.inChosenScript(set.artist, set.artistUnicode);
    const double width = box.width - 40;
    const Fitted fittedTitle = fitted(ui, title, width - 40, kTitleStyle, 40, 116);
    const Fitted fittedArtist = fitted(ui, artist, width, {18, kText.mixed(kMuted, 0.3)}, 26, 42);
    const Fitted fittedVersion =
        fitted(ui, map.version, width, kStrongStyle.in(colorOfStars(starsOf(map))), 24, 42);
    const Box frame = box.cutTop(286 + fittedTitle.height + fittedArtist.height + fittedVersion.height, kGap);
    ui.panel(frame, kPanel.faded(0.82));
    Box inside = frame.inset(20, 16);

    Box heading = inside.cutTop(fittedTitle.height);
    const Box star{heading.cutRight(32, 8).x, heading.y, 32, 40};
    const bool hovered = ui.clickable(star, [&controls] { controls.press(Action::Favourite); });
    const bool favourite = shell_.preferences.settings().favourites.contains(set.key);
    starShape(ui, {star.centerX(), star.centerY()}, 13, favourite ? kWarm : (hovered ? kMuted : kLine));
    fittedTitle.draw(ui, title, heading);
    fittedArtist.draw(ui, artist, inside.cutTop(fittedArtist.height, 2));
    Box byline = inside.cutTop(fittedVersion.height, 8);
    byline.cutLeft(fittedVersion.draw(ui, map.version, byline), 8);
    if (!set.creator.empty() && byline.width > 80) ui.text("mapped by " + set.creator, byline, kNoteStyle);
    drawFigures(ui, inside.cutTop(50, 8), map);
    const MapSync sync = syncer_.syncOf(map.key, set.keyOf(map), formatToTry(map.file));
    const Mods& mods = shell_.preferences.mods();
    Box facts = inside.cutBottom(18, 4);
    facts.cutLeft(
        ui.text("Sync " + sync.text() + (map.mines > 0 ? "  ·  " + countText(map.mines, "mine") : ""), facts,
                kCaptionStyle),
        kGap);
    ui.text(modsLabel(mods), facts, kCaptionStyle.in(kWarm).atRight());
    Box chosen = inside.cutBottom(28, 6);
    for (const Hint& each :
         {Hint{Action::RateDown, "Rate " + rateLabel(mods.rate), Action::RateUp},
          Hint{Action::ScrollSlower, "Scroll " + formatFixed(shell_.preferences.settings().scrollSpeed, 1),
               Action::ScrollFaster},
          Hint{Action::Mods, "Mods"}}) {
        chosen.cutLeft(hint(ui, chosen, controls, each), 18);
    }
    drawPatterns(ui, inside, map, events);

    if (box.height >= 50) drawScores(ui, box, controls, map, events.openPlay);
}

void MapDetails::drawFigures(Ui& ui, Box box, const MapInfo& map) const {
    const double stars = starsOf(map);
    auto tile = [&, column = 0](std::string_view caption, const std::string& value,
                                Color color = kText) mutable {
        statTile(ui, box.column(column++, 6), caption, value, color);
    };
    tile("STARS", formatFixed(stars, 2), colorOfStars(stars));
    tile("RATING", ratingText(map.rating(rate_)));
    tile("BPM", formatFixed(map.bpm * rate_.factor(), 0));
    tile("LENGTH", formatMinutes(rate_.realTime(map.lengthMs)));
    tile("NOTES", formatGrouped(map.taps + map.holds));
    tile("HOLDS", formatFixed(map.holdPercent(), 0) + "%");
}

// The main pattern is explained, or else the one that the mouse points at in the legend.
void MapDetails::drawPatterns(Ui& ui, Box box, const MapInfo& map, const Events& events) const {
    const Box legend = box.cutBottom(20, 4);
    const bool read = reading_.map == map.key;
    const std::optional<Pattern> pointedAt =
        read ? reading_.graph.drawLegend(ui, legend, events.patternClicked) : std::nullopt;
    const Box explained = box.cutTop(40, 6);

    drawPatternExplained(ui, explained, pointedAt.value_or(map.pattern));
    if (read)
        reading_.graph.draw(ui, box, [&](double, Pattern bar) { return !pointedAt || bar == pointedAt; });
}

void MapDetails::drawScores(Ui& ui, const Box& frame, const Controls& controls, const MapInfo& map,
                            const OpenPlay& openPlay) {
    ui.panel(frame, kPanel.faded(0.82));
    Box box = frame.inset(12, 10);
    Box heading = box.cutTop(26, 4).inset(8, 0);
    const Hint all{Action::Scores, "All, and history"};
    hint(ui, heading.cutRight(hintWidth(ui, controls, all)), controls, all);
    ui.text("BEST SCORES AT " + rateLabel(rate_), heading, kCaptionStyle);

    const std::vector<SharedPlay> plays = scoreTable(*history_.plays(), map.key, rate_);
    if (plays.empty() && history_.plays()->complete) ui.text("No scores yet.", box, kNoteStyle.centered());
    for (const SharedPlay& play : plays) {
        if (box.height < kScoreRowHeight) break;
        const Box row = box.cutTop(kScoreRowHeight);
        drawScoreRow(ui, row, *play, ui.clickable(row, [openPlay, play] { openPlay(play); }));
    }
}

}  // namespace koolkey
