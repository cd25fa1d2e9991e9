#include "audio/metronome.h"

#include <numbers>

#include "audio/frames.h"
#include "audio/mixdown.h"
#include "base/fields.h"

namespace koolkey {
namespace {

// The click is at full strength from its first cycle, so there is no doubt when it is heard.
std::string metronomeClickWav() {
    constexpr std::int64_t kFrames = framesIn(50);
    constexpr double kHertz = 1760;
    constexpr double kDecayMs = 7;
    FieldWriter wav;
    wav.raw(mixWavHeader(kFrames));
    for (std::int64_t frame = 0; frame < kFrames; ++frame) {
        const double ms = msAt(frame);
        const double wave = std::sin(2 * std::numbers::pi * kHertz * ms / 1000) * std::exp(-ms / kDecayMs);
        const std::int16_t pcm = toPcm(static_cast<float>(wave));
        wav.number(pcm).number(pcm);
    }
    return wav.take();
}

}  // namespace

SoundSchedule metronomeSchedule(double beatMs, int beats) {
    static const std::string click = metronomeClickWav();
    SoundSchedule schedule;
    schedule.sounds.push_back({.file = {.name = "metronome", .bytes = click}, .musical = true});
    for (int beat = 0; beat < beats; ++beat) {
        schedule.cues.push_back({.ms = beat * beatMs, .gain = beat % 4 == 0 ? 0.9F : 0.55F});
    }
    return schedule;
}

}  // namespace koolkey
