#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "maker/listening/spectrogram.h"

namespace koolkey::listening {

// There are two registers each of bass and treble, and four between.
constexpr std::size_t kRegisters = 8;

// What changes at one frame of the spectrogram. None of it depends on how loud the file is.
struct Change {
    // How much louder each register has just become, over what is usual in the seconds around.
    std::array<float, kRegisters> rises{};
    // The rise of all bands together, over what is usual in the song.
    float rise = 0;
    // How much pitched sound the next tenth of a second has that the last had not.
    float newTone = 0;
    // How far the notes of the next half second or so differ from those of the last.
    float newBass = 0;
    float newHarmony = 0;
    // Decibels above the song's loud passages: in the next 60 ms, the second before and the second after.
    float level = 0;
    float levelBefore = 0;
    float levelAfter = 0;

    float low() const { return (rises[0] + rises[1]) / 2; }
    float middle() const { return (rises[2] + rises[3] + rises[4] + rises[5]) / 4; }
    float high() const { return (rises[6] + rises[7]) / 2; }
};

// The start of a sound that stands out.
struct Strike {
    double ms = 0;
    // How far it stands out from the sound around it.
    float clarity = 0;
    // It runs from 0 to 1, which the clearest attacks of the seconds around it reach.
    float weight = 0;
};

}  // namespace koolkey::listening

namespace koolkey {

struct SongFeatures {
    // These come from an AttackMeter, one for each millisecond.
    std::vector<float> attacks;
    std::vector<listening::Spectrum> spectra;
    std::vector<listening::Change> changes;
    std::vector<listening::Strike> strikes;

    double lengthMs() const { return static_cast<double>(attacks.size()); }
    // Returns the strongest attack within `reachMs` either way.
    float attackNear(double ms, int reachMs) const;
    // Returns the change for a sound that begins at `ms`. Outside the song there is silence.
    listening::Change changeAt(double ms) const;
};

}  // namespace koolkey

namespace koolkey::listening {

// The result is empty if the song is silent.
std::vector<Change> changesIn(const std::vector<Spectrum>& spectra);
// A Change's levels go no lower. Nothing so quiet is a sound.
constexpr float kSilentDecibels = -50;

// Returns the value that `share` of the values lie below, or 0 if there are none.
inline float quantile(std::vector<float> values, double share) {
    if (values.empty()) return 0;
    const auto nth =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

}  // namespace koolkey::listening
