#include "render/hud_layout.h"
#include <cstdlib>

namespace koolkey {
namespace {

constexpr double kStepsAcrossWindow = 1000;
constexpr double kErrorBarDropUnits = 25;
// The middle of the judgement keeps this far from the receptors.
constexpr double kJudgementReachUnits = 32;

// A skin may move its own judgements off the screen, but not what the player has asked for.
double visibleScorePosition(const SkinIni& ini) {
    const bool fits = ini.scorePosition >= 0 && ini.scorePosition <= kScreenUnits - kJudgementReachUnits + 1;
    return fits ? ini.scorePosition : SkinIni{}.scorePosition;
}

// Returns how far a judgement at this height among falling notes must rise to leave the receptors free.
int riseOverReceptors(const StageLayout& stage, const Skin& skin, int y) {
    const Picture& note = skin.lanes.front().note;
    const double height = stage.lanes.front().width * std::min(note.aspect(), 1.0);
    const double top = stage.hitY - height * std::max(1.0, stage.noteScale);
    const int reach = stage.pixels(kJudgementReachUnits);
    // Only an osu! skin puts its judgements beyond the receptors on purpose.
    const bool beyond = !note.builtIn() && y - reach > stage.hitY;
    return beyond || y > stage.size.height ? 0 : std::max(0, y + reach - static_cast<int>(top));
}

}  // namespace

HudLayout::HudLayout(const StageLayout& stage, const Skin& skin, const PlayfieldStyle& style)
    : size_(stage.size), places_(style.hud) {
    placeOnStage(stage, skin, style);
    placeAroundStage(stage);
    for (const HudPart part : kHudParts) {
        spots_[part] = places_[part] == HudPlace{} ? sized(part, 100) : reachable(part);
        spots_[part].shown = !style.hidden[part] && standards_[part].unit > 0;
    }
}

// The stage's size follows the window's height, so these move by shares of that, and turn over with it.
void HudLayout::placeOnStage(const StageLayout& stage, const Skin& skin, const PlayfieldStyle& style) {
    const int visibleY = stage.pixels(visibleScorePosition(skin.ini));
    const int wordY = style.ownJudgementWords ? visibleY : stage.pixels(skin.ini.scorePosition);
    const int rise = riseOverReceptors(stage, skin, visibleY);
    int comboY = stage.pixels(skin.ini.comboPosition);
    const double comboHalf = skin.comboFont.unitsTall() / 2;
    if (comboY > 0 && comboY < visibleY)
        comboY = std::max(comboY - rise, std::min(comboY, stage.pixels(comboHalf)));

    const double step = size_.height / kStepsAcrossWindow;
    const auto centred = [&](int y, double side, double up, double down) {
        return Standard{stage.stage.centerX(),        y, stage.unit, side, up, side, down, step,
                        stage.upscroll ? -step : step};
    };
    standards_[HudPart::Judgement] =
        centred(stage.orientedY(wordY - riseOverReceptors(stage, skin, wordY)), 60, 17, 17);
    placeErrorBar(stage, skin, stage.orientedY(visibleY - rise));
    standards_[HudPart::Combo] = centred(stage.orientedY(comboY), 45, comboHalf, comboHalf + 13);
    standards_[HudPart::Life] = {
        stage.stage.right() + stage.pixels(6), stage.pixels(460), stage.unit, 0, 240, 5, 0, step, step};
}

// It is past the receptors if there is room, or else beside the stage, or else under the judgement.
void HudLayout::placeErrorBar(const StageLayout& stage, const Skin& skin, int judgementY) {
    constexpr double kRowUnits = 466;
    constexpr double kHalfHeightUnits = 7;
    const double side = std::min(70.0, 0.45 * stage.stage.width / stage.unit) + kErrorWordUnits;
    const Point underJudgement{stage.stage.centerX(), judgementY + stage.pixels(kErrorBarDropUnits)};
    const bool round = skin.lanes.front().keyPlace == Skin::KeyPlace::WhereNotesLand;
    const double overhang = round ? std::max(0.0, stage.noteScale - 1) * stage.lanes.front().width / 2 : 0;

    Point at{stage.stage.centerX(), stage.orientedY(stage.pixels(kRowUnits))};
    if (stage.hitY + overhang > stage.pixels(kRowUnits - kHalfHeightUnits - 2)) {
        at.x = stage.stage.x - stage.wing - stage.pixels(side + 4);
        if (at.x < stage.pixels(side)) at = underJudgement;
    }
    const double step = size_.height / kStepsAcrossWindow;
    standards_[HudPart::ErrorBar] = {at.x,
                                     at.y,
                                     stage.unit,
                                     side,
                                     kHalfHeightUnits,
                                     side,
                                     kHalfHeightUnits,
                                     step,
                                     stage.upscroll ? -step : step,
                                     {underJudgement.x - at.x, underJudgement.y - at.y}};
}

void HudLayout::placeAroundStage(const StageLayout& stage) {
    const double unit = stage.sideUnit;
    const auto at = [unit](double units) { return roundToInt(units * unit); };
    const int margin = at(kSideMarginUnits);
    const int right = size_.width - margin;
    const double stepX = size_.width / kStepsAcrossWindow;
    const double stepY = size_.height / kStepsAcrossWindow;
    const double titleUnits = unit > 0 ? std::max(stage.stage.x - stage.wing / 2 - 2 * margin, 1) / unit : 0;
    const double halfWindow = size_.width / stage.unit / 2;
    standards_[HudPart::Score] = {right, at(14), unit, 150, 0, 0, 48, stepX, stepY};
    standards_[HudPart::Pace] = {right, at(71), unit, 120, 7, 0, 8, stepX, stepY};
    standards_[HudPart::Counts] = {right, size_.height - margin, unit, 94, 92, 6, 4, stepX, stepY};
    standards_[HudPart::Title] = {margin, at(10), unit, 0, 0, titleUnits, 43, stepX, stepY};
    standards_[HudPart::ProgressBar] = {size_.width / 2, 0, stage.unit, halfWindow, 0,
                                        halfWindow,      2, stepX,      stepY};
}

HudSpot HudLayout::sized(HudPart part, int percent) const {
    const Standard& standard = standards_[part];
    HudSpot spot{standard.x, standard.y, standard.unit * percent / 100};
    if (spot.unit <= 0) return spot;
    spot.area = Rect::between(spot.x - spot.pixels(standard.left), spot.y - spot.pixels(standard.up),
                              spot.x + spot.pixels(standard.right), spot.y + spot.pixels(standard.down));
    spot.area.height = std::max(spot.area.height, 1);
    if (spot.area.width >= size_.width) spot.area = {0, spot.area.y, size_.width, spot.area.height};
    return spot;
}

HudSpot HudLayout::movedInside(HudSpot spot, int dx, int dy) const {
    dx = std::max(std::min(dx, size_.width - spot.area.right()), -spot.area.x);
    dy = std::max(std::min(dy, size_.height - spot.area.bottom()), -spot.area.y);
    spot.x += dx;
    spot.y += dy;
    spot.area = spot.area.moved(dx, dy);
    return spot;
}

HudSpot HudLayout::reachable(HudPart part) const {
    const HudPlace place = places_[part];
    const Standard& standard = standards_[part];
    const Point origin = place.x == 0 && place.y == 0 ? Point{} : standard.origin;
    return movedInside(sized(part, place.size), origin.x + roundToInt(place.x * standard.stepX),
                       origin.y + roundToInt(place.y * standard.stepY));
}

HudPlace HudLayout::placeAt(HudPart part, int x, int y, int snap) const {
    const Standard& standard = standards_[part];
    const int size = places_[part].size;
    const auto snapped = [snap](int pixels) { return std::abs(pixels) <= snap ? 0 : pixels; };
    const HudSpot spot = movedInside(sized(part, size), snapped(x - standard.x), snapped(y - standard.y));
    if (spot.x == standard.x && spot.y == standard.y) return {0, 0, size};
    const auto steps = [](int pixels, double step) {
        return std::clamp(roundToInt(pixels / step), -HudPlace::kFurthest, HudPlace::kFurthest);
    };
    const int across = steps(spot.x - standard.x - standard.origin.x, standard.stepX);
    const int down = steps(spot.y - standard.y - standard.origin.y, standard.stepY);
    // No move at all would mean the standard place.
    return {across, across == 0 && down == 0 ? 1 : down, size};
}

}  // namespace koolkey
