#include "app/widgets/difficulty.h"

#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "chart/rating.h"
#include "chart/stars.h"
#include "ui/widgets.h"

namespace koolkey {

Difficulty Difficulty::of(const MapInfo& map, Rate rate, const Settings& settings) {
    return {settings.showStars ? map.stars(rate) : map.rating(rate), settings.showStars};
}

Difficulty Difficulty::of(const Chart& map, Rate rate, const Settings& settings) {
    if (settings.showStars) return {starRating(map, rate), true};
    return {ratingAtRate(static_cast<float>(ratingOf(map)), rate)};
}

std::string Difficulty::text() const {
    if (value >= 99) return formatFixed(value, 0);
    return inStars ? formatFixed(value, 2) : ratingText(value);
}

double Difficulty::share() const {
    return std::clamp(value / (inStars ? 6.25 : 20.0), 0.0, 1.0);
}

Color Difficulty::color() const {
    constexpr std::array kRamp{Color::rgb(0x6CB2FF), kAccent,
                               Color::rgb(0xB6F05A), kWarm,
                               Color::rgb(0xFF7088), Color::rgb(0xC792FF)};
    const double place = share() * (kRamp.size() - 1.001);
    const auto below = static_cast<std::size_t>(place);
    return kRamp[below].mixed(kRamp[below + 1], place - static_cast<double>(below));
}

void drawDifficulty(Ui& ui, const Box& box, Difficulty difficulty) {
    ui.slab(box, difficulty.color());
    Box inside = box.inset(0.14 * box.height, 0);
    if (difficulty.inStars) {
        const Box star = inside.cutLeft(0.46 * box.height);
        starShape(ui, {star.centerX() + 1, star.centerY()}, 0.23 * box.height, kBackground);
    }
    const Style style{0.6 * box.height, kBackground, Weight::Display, Align::Center};
    drawFitted(ui, difficulty.text(), inside, style);
}

}  // namespace koolkey
