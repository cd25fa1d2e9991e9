#include "app/menu_sounds.h"

#include <algorithm>
#include <utility>

namespace koolkey {

void MenuSounds::ask(MenuSound sound) {
    asked_ = std::max(asked_.value_or(sound), sound);
}

void MenuSounds::answer(Action action) {
    switch (action) {
        case Action::Back: return ask(MenuSound::Back);
        case Action::Confirm: return ask(MenuSound::Confirm);
        case Action::Up:
        case Action::Down:
        case Action::Left:
        case Action::Right:
        case Action::PageUp:
        case Action::PageDown:
        case Action::First:
        case Action::Last: return ask(MenuSound::Move);
        default: return ask(MenuSound::Toggle);
    }
}

void MenuSounds::finishFrame(SoundEngine& engine, float gain) {
    constexpr std::array kNames{"menu-tick.ogg",         "menu-toggle.ogg", "menu-move.ogg",
                                "menu-confirm.ogg",      "menu-back.ogg",   "menu-full-combo.ogg",
                                "menu-personal-best.ogg"};
    const std::optional<MenuSound> sound = std::exchange(asked_, std::nullopt);
    if (!sound || gain <= 0) return;
    if (const Folder::File* file = files_.find(kNames[static_cast<std::size_t>(*sound)]))
        engine.playOver(*file, gain);
}

}  // namespace koolkey
