#include "render/hud_layout.h"

namespace koolkey {
namespace {

constexpr double kStepsAcrossWindow = 1000;
constexpr double kErrorBarDropUnits = 25;
// It reaches from the middle of the judgement, up to the top of "early" or down to the foot of the error bar.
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
    const double comboHalf = skin.comboFont.characters.front().unitsTall() / 2;
    if (comboY > 0 && comboY < visibleY)
        comboY = std::max(comboY - rise, std::min(comboY, stage.pixels(comboHalf)));

    const double step = size_.height / kStepsAcrossWindow;
    const auto centred = [&](int y, double side, double up, double down) {
        return Standard{stage.stage.centerX(),        y, stage.unit, side, up, side, down, step,
                        stage.upscroll ? -step : step};
    };
    standards_[HudPart::Judgement] =
        centred(stage.orientedY(wordY - riseOverReceptors(stage, skin, wordY)), 50, 29, 15);
    standards_[HudPart::ErrorBar] =
        centred(stage.orientedY(visibleY - rise) + stage.pixels(kErrorBarDropUnits),
                std::min(70.0, 0.45 * stage.stage.width / stage.unit), 7, 7);
    standards_[HudPart::Combo] = centred(stage.orientedY(comboY), 45, comboHalf, comboHalf + 13);
    standards_[HudPart::Life] = {
        stage.stage.right() + stage.pixels(6), stage.pixels(460), stage.unit, 0, 240, 5, 0, step, step};
}

void HudLayout::placeAroundStage(const StageLayout& stage) {
    const double unit = stage.sideUnit;
    const auto at = [unit](double units) { return roundToInt(units * unit); };
    const int margin = at(kSideMarginUnits);
    const int right = size_.width - margin;
    const double stepX = size_.width / kStepsAcrossWindow;
    const double stepY = size_.height / kStepsAcrossWindow;
    const double titleUnits = unit > 0 ? (stage.stage.x - 2 * margin) / unit : 0;
    const double halfWindow = size_.width / stage.unit / 2;
    standards_[HudPart::Score] = {right, at(14), unit, 130, 0, 0, 48, stepX, stepY};
    standards_[HudPart::Pace] = {right, at(71), unit, 50, 7, 0, 8, stepX, stepY};
    standards_[HudPart::Counts] = {right, size_.height - margin, unit, 84, 74, 0, 2, stepX, stepY};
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
    return movedInside(sized(part, place.size), roundToInt(place.x * standard.stepX),
                       roundToInt(place.y * standard.stepY));
}

HudPlace HudLayout::placeAt(HudPart part, int x, int y) const {
    const Standard& standard = standards_[part];
    const int size = places_[part].size;
    const HudSpot spot = movedInside(sized(part, size), x - standard.x, y - standard.y);
    const auto steps = [](int pixels, double step) {
        return std::clamp(roundToInt(pixels / step), -HudPlace::kFurthest, HudPlace::kFurthest);
    };
    return {steps(spot.x - standard.x, standard.stepX), steps(spot.y - standard.y, standard.stepY), size};
}

}  // namespace koolkey
