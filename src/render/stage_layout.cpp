#include "render/stage_layout.h"

namespace koolkey {
namespace {

constexpr double kWidestShare = 0.92;
constexpr double kSideUnits = 170;  // The score needs this much.
constexpr double kDeckTopUnits = 450;
constexpr double kWingUnits = 26;
constexpr double kSmallestReadableUnit = 0.4;

// Returns from the leftmost side of any lane to the rightmost: lanes that overlap may even change places.
double stageUnitsOf(const SkinIni& ini) {
    double x = 0;
    double left = 0;
    double right = 0;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (lane > 0) x += ini.spacing[lane - 1];
        left = std::min(left, x);
        x += ini.lanes[lane].width;
        right = std::max(right, x);
    }
    return right - left;
}

}  // namespace

StageLayout::StageLayout(Size area, const SkinIni& ini, const PlayfieldStyle& style)
    : size(area),
      unit(area.height / kScreenUnits),
      noteScale(style.noteSize / 100.0),
      upscroll(style.upscroll || ini.upsideDown) {
    laneUnit = std::min(unit * style.laneWidth / 100, kWidestShare * area.width / stageUnitsOf(ini));

    // Each width is rounded by itself, so that equal lanes stay equal.
    Rect all;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const int x = lane > 0 ? lanes[lane - 1].right() + roundToInt(ini.spacing[lane - 1] * laneUnit) : 0;
        lanes[lane] = {x, 0, std::max(1, roundToInt(ini.lanes[lane].width * laneUnit)), area.height};
        all = all.united(lanes[lane]);
    }
    stage = Rect::of(area).centered(all.size());
    for (Rect& lane : lanes) lane.x += stage.x - all.x;
    sideUnit = stage.x < pixels(kSideUnits / 8) || unit < kSmallestReadableUnit
                   ? 0
                   : std::clamp(stage.x / kSideUnits, unit / 2, unit);

    hitY = pixels(std::min(ini.hitPosition + style.hitPosition, kScreenUnits));
    hitShift = hitY - pixels(ini.hitPosition);
    coverY = hitY * style.laneCover / 100;
    deckY = ini.cabinet ? std::min(pixels(kDeckTopUnits) + hitShift, area.height) : area.height;
    wing = ini.cabinet ? pixels(kWingUnits) : 0;
}

std::vector<int> StageLayout::laneEdges() const {
    std::vector<int> edges{stage.x - wing, stage.right() + wing};
    for (const Rect& lane : lanes) edges.insert(edges.end(), {lane.x, lane.right()});
    return edges;
}

}  // namespace koolkey
