#include "app/screens/select/map_details.h"

#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "chart/stars.h"
#include "ui/widgets.h"

namespace koolkey {

MapDetails::Reading MapDetails::read(const SongSet& set, MapKey selected, Rate rate) {
    Reading reading{selected, rate};
    for (const MapInfo& map : set.maps) {
        if (map.knowsStarsAt(rate) && map.key != selected) continue;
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

Difficulty MapDetails::difficultyOf(const MapInfo& map) const {
    Difficulty difficulty = Difficulty::of(map, rate_, shell_.preferences.settings());
    const auto exact = reading_.stars.find(map.key);
    if (difficulty.inStars && reading_.rate == rate_ && exact != reading_.stars.end())
        difficulty.value = exact->second;
    return difficulty;
}

void MapDetails::draw(Ui& ui, Box frame, const SongSet& set, const MapInfo& map, const Events& events) {
    // It covers no more of the art than it needs.
    const std::size_t scores =
        history_.plays()->of(map.key).size() + history_.plays()->asideOf(map.key).size();
    frame.height = std::min({frame.height, 440.0, 187 + kScoreRowHeight * static_cast<double>(scores)});
    ui.panel(frame, kBackground.faded(0.88));
    Box box = frame.inset(16, 10);
    drawFacts(ui, box.cutTop(44, 6), set, map);
    drawPatterns(ui, box.cutTop(std::min(box.height, 110.0), 6), map, events);
    drawScores(ui, box, map, events.openPlay);
}

void MapDetails::drawFacts(Ui& ui, Box box, const SongSet& set, const MapInfo& map) const {
    std::string counts =
        tr("details.taps", formatGrouped(map.taps)) + "  ·  " + tr("details.holds", formatGrouped(map.holds));
    if (map.mines > 0) counts += "  ·  " + tr("details.mines", formatGrouped(map.mines));
    Box upper = box.cutTop(24);
    upper.cutLeft(ui.text(counts, upper, kStrongStyle), kGap);
    if (!set.creator.empty()) ui.text(tr("details.mapped_by", set.creator), upper, kNoteStyle.atRight());
    const MapSync sync = syncer_.syncOf(map.key, set.keyOf(map), formatToTry(map.file));
    ui.text(tr("details.sync", sync.text()), box, kNoteStyle);
}

// The main pattern is explained under the title, so this explains the one that the mouse points at.
void MapDetails::drawPatterns(Ui& ui, Box box, const MapInfo& map, const Events& events) const {
    if (reading_.map != map.key) return;
    const std::optional<Pattern> pointedAt =
        reading_.graph.drawLegend(ui, box.cutBottom(28, 4), events.patternClicked);
    ui.text(pointedAt ? patternMeaning(*pointedAt) : tr("details.patterns"), box.cutTop(18, 2), kNoteStyle);
    reading_.graph.draw(ui, box, [&](double, Pattern bar) { return !pointedAt || bar == pointedAt; });
}

void MapDetails::drawScores(Ui& ui, Box box, const MapInfo& map, const OpenPlay& openPlay) const {
    for (const SharedPlay& play : scoreTable(*history_.plays(), map.key, rate_)) {
        if (box.height < kScoreRowHeight) break;
        const Box row = box.cutTop(kScoreRowHeight);
        drawScoreRow(ui, shell_.standings, row, *play,
                     ui.clickable(row, [openPlay, play] { openPlay(play); }));
    }
}

}  // namespace koolkey
