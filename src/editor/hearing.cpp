#include "editor/hearing.h"

#include <algorithm>
#include <cmath>

namespace koolkey {
namespace {

std::vector<std::uint8_t> levelsOf(const std::vector<float>& energies) {
    const float loudest = energies.empty() ? 0 : std::ranges::max(energies);
    std::vector<std::uint8_t> levels;
    levels.reserve(energies.size());
    for (const float energy : energies)
        levels.push_back(
            static_cast<std::uint8_t>(loudest > 0 ? 255 * std::sqrt(std::min(energy / loudest, 1.0F)) : 0));
    return levels;
}

}  // namespace

Waveform waveformOf(Decoder& music, const StopToken& stop) {
    std::vector<float> body;
    std::vector<float> treble;
    std::vector<float> stereo(8192);
    const double stepsPerFrame = 1000 / Waveform::kStepMs / music.sampleRate();
    std::int64_t frame = 0;
    float last = 0;
    for (std::size_t count = 1; count > 0 && !stop.stopRequested();) {
        count = music.read(stereo);
        for (std::size_t i = 0; i < count; ++i, ++frame) {
            if (static_cast<double>(frame) * stepsPerFrame >= static_cast<double>(body.size())) {
                body.push_back(0);
                treble.push_back(0);
            }
            const float sample = std::clamp(stereo[2 * i] + stereo[2 * i + 1], -4.0F, 4.0F);
            body.back() += sample * sample;
            treble.back() += (sample - last) * (sample - last);
            last = sample;
        }
    }
    return {levelsOf(body), levelsOf(treble)};
}

Hearing::Hearing(std::shared_ptr<const SongFeatures> song, const BeatGrid& grid, std::optional<double> lag)
    : features(std::move(song)), tempos(grid.tempos()) {
    AnalysisOptions options;
    for (const TempoPoint& tempo : tempos) options.timing.push_back({tempo.time, tempo.beatMs, tempo.meter});
    analysis = analyseSong(*features, options);
    lagMs = lag.value_or(analysis.leadMs);
    sounds = heardSounds(*features, analysis);
    for (HeardSound& sound : sounds) sound.ms += analysis.leadMs - lagMs;
}

bool Hearing::hasSoundAt(double ms) const {
    return koolkey::hasSoundAt(*features, analysis, ms + lagMs - analysis.leadMs);
}

}  // namespace koolkey
