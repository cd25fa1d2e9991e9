#include "app/widgets/lamps.h"

#include "base/message.h"

namespace koolkey {

Lamp lampOn(const PlayList& plays, MapKey map, const Mods& mods) {
    Lamp best = Lamp::None;
    for (const SharedPlay& play : plays.of(map)) {
        if (isSameChallenge(play->summary.mods, mods))
            best = std::max(best, lampOf(play->summary.score, play->summary.failed));
    }
    return best;
}

Color colorOf(Lamp lamp) {
    constexpr std::array kColors{kLine, Color::rgb(0x7BE08A), Color::rgb(0xFFD23F), Color::rgb(0x8CFFF2)};
    return kColors[static_cast<std::size_t>(lamp)];
}

std::string lampName(Lamp lamp) {
    constexpr std::array kNames{"lamp.cleared", "lamp.full_combo", "lamp.all_kool"};
    return lamp == Lamp::None ? "" : tr(kNames[static_cast<std::size_t>(lamp) - 1]);
}

void drawLamp(const Ui& ui, const Box& strip, Lamp lamp) {
    constexpr int kCells = 3;
    const double pitch = (strip.height + 2) / kCells;
    for (int cell = 1; cell <= static_cast<int>(lamp); ++cell)
        ui.fill({strip.x, strip.bottom() - cell * pitch + 2, strip.width, pitch - 2}, colorOf(lamp));
}

}  // namespace koolkey
