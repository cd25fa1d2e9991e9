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
    ui.text(failed ? "F" : gradeName(grade), box,
            {style.size, failed ? kDanger : colorOf(grade), Weight::Display, Align::Center});
}

std::string accuracyText(double accuracy) {
    return formatFixed(std::floor(accuracy * 100 + 1e-6) / 100, 2) + "%";
}

}  // namespace koolkey
