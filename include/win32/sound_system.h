#pragma once

#include <string>
#include <vector>

#include "audio/sound_engine.h"

namespace koolkey {

// This is the engine on waveOut, with the system's codecs.
class SoundSystem : public SoundEngine {
public:
    explicit SoundSystem(DeviceChoice device = {});
};

// Asks Windows each time. If it takes over 0.3 s to answer, the names are those of its last answer.
std::vector<std::string> soundDeviceNames();

// Call it at the end of the program, after the last SoundSystem. If a thread is still stuck in a driver,
// unloading that driver could hang too, so this ends the process at once with the code. Otherwise it returns
// the code.
int exitDespiteSound(int exitCode);

}  // namespace koolkey
