#include "app/widgets/grades.h"
#include <cmath>
#include "base/text.h"

namespace koolkey {

Color colorOf(Grade grade) {
    constexpr std::array kColors{Color::rgb(0x8CFFF2), Color::rgb(0xFFD23F), Color::rgb(0x7BE08A),
                                 Color::rgb(0x6CB2FF), Color::rgb(0xC792FF), kDanger};
    return kColors[static_cast<std::size_t>(grade)];
}

void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style) {
    ui.text(failed ? "F" : gradeName(grade), box, style.in(failed ? kDanger : colorOf(grade)).centered());
}

Color colorOfStars(double stars) {
    constexpr std::array kRamp{Color::rgb(0x6CB2FF), kAccent,
                               Color::rgb(0xB6F05A), kWarm,
                               Color::rgb(0xFF7088), Color::rgb(0xC792FF)};
    constexpr double kStarsPerColor = 1.25;
    const double place = std::clamp(stars / kStarsPerColor, 0.0, kRamp.size() - 1.001);
    const auto below = static_cast<std::size_t>(place);
    return kRamp[below].mixed(kRamp[below + 1], place - static_cast<double>(below));
}

std::string accuracyText(double accuracy) {
    return formatFixed(std::floor(accuracy * 100 + 1e-6) / 100, 2) + "%";
}

void starBadge(Ui& ui, const Box& box, double stars) {
    Box badge = box.centered(box.width, 22);
    ui.panel(badge, colorOfStars(stars), 11);
    starShape(ui, {badge.x + 13, badge.centerY()}, 6.5, kBackground);
    badge.cutLeft(16);
    ui.text(formatFixed(stars, stars < 99 ? 2 : 0), badge, {13, kBackground, Weight::Bold, Align::Center});
}

}  // namespace koolkey
