#pragma once

#include <random>

#include "maker/song_analysis.h"

namespace koolkey::test {

// What a pop song might sound like: verses, louder choruses and a quiet bridge, in bars that return.
struct AnalysisSketch {
    unsigned seed = 1;
    double bpm = 170;
    double laterBpm = 0;  // From the middle on, if it is not 0.
    int bars = 48;
    bool triplets = false;
    bool steady = true;
    int silentFrom = 0;  // Bars from this one up to the next have no sound.
    int silentUntil = 0;
};

inline std::vector<Onset> sketchedBar(const AnalysisSketch& sketch, std::size_t group, float loudness) {
    std::mt19937 random(sketch.seed * 1000 + static_cast<unsigned>(group));
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    std::vector<Onset> onsets;
    for (int tick = 0; tick < 4 * kTicksPerBeat; tick += sketch.triplets ? 16 : 12) {
        const float place = tick % kTicksPerBeat == 0 ? 1 : (tick % 24 == 0 || sketch.triplets ? 0.8F : 0.5F);
        Onset onset{.place = GridPlace{0, tick}};
        onset.attack = loudness * place * (0.3F + 0.7F * share());
        onset.salience = place * (0.3F + 0.4F * loudness + 0.3F * share());
        onset.low = onset.attack * share();
        onset.height = share();
        onset.sustainMs = share() < 0.1F ? 1200 * share() : 0;
        onsets.push_back(onset);
    }
    return onsets;
}

inline SongAnalysis analysisOf(const AnalysisSketch& sketch) {
    // Each letter is four bars.
    constexpr std::string_view kForm = "ABCDCDEBFGCD";
    SongAnalysis analysis{
        .steady = sketch.steady, .bpm = sketch.bpm, .sections = {{250.4, 60'000 / sketch.bpm}}};
    analysis.lengthMs = analysis.sections.back().startMs;
    for (int bar = 0; bar < sketch.bars; ++bar) {
        if (sketch.laterBpm > 0 && bar == sketch.bars / 2)
            analysis.sections.push_back({analysis.lengthMs, 60'000 / sketch.laterBpm});
        const char part = kForm[static_cast<std::size_t>(bar / 4) % kForm.size()];
        const std::size_t group = 4 * kForm.find(part) + static_cast<std::size_t>(bar % 4 == 2 ? 0 : bar % 4);
        const bool silent = bar >= sketch.silentFrom && bar < sketch.silentUntil;
        const float loudness = part == 'C' || part == 'D' ? 1 : (part == 'E' ? 0.25F : 0.7F);
        const double start = analysis.lengthMs;
        analysis.lengthMs += 4 * analysis.sections.back().beatMs;
        analysis.bars.push_back({start, analysis.lengthMs, analysis.sections.size() - 1,
                                 silent ? 0 : loudness, silent ? analysis.bars.size() : group});
        if (silent) continue;
        for (Onset onset : sketchedBar(sketch, group, loudness)) {
            onset.place->bar = analysis.bars.size() - 1;
            onset.ms = start + onset.place->tick * analysis.sections.back().beatMs / kTicksPerBeat;
            analysis.onsets.push_back(onset);
        }
    }
    if (sketch.steady) return analysis;

    std::mt19937 random(sketch.seed);
    for (Onset& onset : analysis.onsets) {
        onset.place.reset();
        onset.ms += static_cast<double>(random() % 40);
    }
    return {.lengthMs = analysis.lengthMs, .onsets = analysis.onsets};
}

}  // namespace koolkey::test
