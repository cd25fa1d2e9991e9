#pragma once

#include "audio/sound_engine.h"
#include "base/embedded_files.h"
#include "ui/actions.h"

namespace koolkey {

// Of those asked for in one frame, the last in this order is heard.
enum class MenuSound { Tick, Toggle, Move, Confirm, Back, FullCombo, PersonalBest };

// Gathers what a frame should sound like, since only its end shows whether a play has begun.
class MenuSounds {
public:
    explicit MenuSounds(const EmbeddedFiles& embedded) : files_(embedded.folder("resources/sounds")) {}

    void ask(MenuSound sound);
    void answer(Action action);
    // At a gain of 0 the sound is dropped.
    void finishFrame(SoundEngine& engine, float gain);

private:
    Folder files_;
    std::optional<MenuSound> asked_;
};

}  // namespace koolkey
