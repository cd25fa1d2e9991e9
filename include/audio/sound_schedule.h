#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/folder.h"
#include "base/music_start.h"
#include "base/time.h"

namespace koolkey {

struct Tempo {
    Rate rate;
    bool keepPitch = true;  // Otherwise the pitch follows the rate.

    friend bool operator==(Tempo, Tempo) = default;
};

struct ScheduledSound {
    Folder::File file;
    // A musical sound, such as a key sound or a sample event, takes the music's tempo and volume.
    bool musical = false;
};

// One sound at one time. A note has a cue for each of its sounds.
struct Cue {
    static constexpr int kNoLane = -1;

    double ms = 0;            // In real time.
    std::uint32_t sound = 0;  // It is an index into SoundSchedule::sounds.
    float gain = 1;
    int lane = kNoLane;  // Without a lane it always plays by itself.
};

// All that is to be heard in one play. It only names files, so it is cheap to build.
struct SoundSchedule {
    std::optional<Folder::File> music;
    Tempo tempo;
    std::vector<ScheduledSound> sounds;
    std::vector<Cue> cues;  // Sorted by time.
    MusicStart musicStart;
};

enum class HitSoundTiming {
    OnPressExceptKeySounds,
    OnPress,
    AtNoteTimes,  // Autoplay and replays use this.
};

// Each is a factor on the amplitude, from 0 to 1.
struct Volumes {
    float master = 1;
    float music = 1;
    float effects = 1;
};

}  // namespace koolkey
