#include "maker/editing.h"

#include <algorithm>
#include <cmath>

#include "charting/rows.h"
#include "maker/listening/steps.h"

namespace koolkey {
namespace {

// Holds the spectrum and the rises at some times, each less its mean and scaled to a length of 1.
struct SoundPrint {
    std::vector<float> colours;
    std::vector<float> rises;
};

void centreAndScale(std::vector<float>& values, std::size_t columns) {
    std::vector<float> means(columns);
    const float share = static_cast<float>(columns) / static_cast<float>(values.size());
    for (std::size_t row = 0; row < values.size(); row += columns) {
        for (std::size_t i = 0; i < columns; ++i) means[i] += share * values[row + i];
    }
    for (std::size_t row = 0; row < values.size(); row += columns) {
        for (std::size_t i = 0; i < columns; ++i) values[row + i] -= means[i];
    }
    const float length = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 1.0F));
    for (float& value : values) value /= length;
}

SoundPrint printOf(const SongFeatures& song, std::span<const double> times, double shiftMs) {
    // The notes of a sound are clearest once its attack is over.
    constexpr double kSettledMs = 40;
    SoundPrint print;
    for (const double ms : times) {
        const auto frame = static_cast<std::ptrdiff_t>((ms + shiftMs + kSettledMs) / listening::kFrameMs);
        const auto& spectrum =
            song.spectra[std::clamp<std::ptrdiff_t>(frame, 0, std::ssize(song.spectra) - 1)];
        print.colours.insert(print.colours.end(), spectrum.begin(), spectrum.end());
        const listening::Change change = song.changeAt(ms + shiftMs);
        print.rises.insert(print.rises.end(), change.rises.begin(), change.rises.end());
    }
    centreAndScale(print.colours, listening::kSpectrumBands);
    centreAndScale(print.rises, listening::kRegisters);
    return print;
}

float likenessOfPrints(const SoundPrint& one, const SoundPrint& other) {
    return (std::inner_product(one.colours.begin(), one.colours.end(), other.colours.begin(), 0.0F) +
            std::inner_product(one.rises.begin(), one.rises.end(), other.rises.begin(), 0.0F)) /
           2;
}

}  // namespace

std::vector<OsuDraft::Key> fillSpan(const SongAnalysis& analysis, std::span<const OsuDraft::Key> notes,
                                    const FillRequest& request) {
    charting::CueSheet sheet = charting::cueSheetOf(analysis);
    charting::confine(sheet, request.span, notes);
    const Recipe recipe{.take = request.take, .lean = request.lean, .noHolds = request.noHolds};
    return charting::chartAtRating(
               sheet, std::clamp<double>(request.rating, Recipe::kLeastRating, Recipe::kMostRating), recipe)
        .keys;
}

std::vector<HeardSound> heardSounds(const SongFeatures& song, const SongAnalysis& analysis) {
    constexpr double kSameSoundMs = 30;
    constexpr float kLeastSalience = 0.4F;
    std::vector<HeardSound> sounds;
    sounds.reserve(song.strikes.size());
    for (const listening::Strike& strike : song.strikes)
        sounds.push_back({strike.ms - analysis.leadMs, std::sqrt(strike.weight)});
    // A voice or a pad begins without a strike.
    for (const Onset& onset : analysis.onsets) {
        const auto strike =
            std::ranges::lower_bound(song.strikes, onset.ms - kSameSoundMs, {}, &listening::Strike::ms);
        if (onset.salience >= kLeastSalience &&
            (strike == song.strikes.end() || strike->ms > onset.ms + kSameSoundMs))
            sounds.push_back({onset.ms - analysis.leadMs, onset.salience / 2});
    }
    std::ranges::sort(sounds, {}, &HeardSound::ms);
    return sounds;
}

bool hasSoundAt(const SongFeatures& song, const SongAnalysis& analysis, double ms) {
    return std::ranges::any_of(std::array{0, -1, 1, -2, 2}, [&](int frames) {
        return listening::somethingBegins(song, ms + analysis.leadMs + frames * listening::kFrameMs);
    });
}

std::vector<MusicRepeat> repeatsOf(const SongFeatures& song, const SongAnalysis& analysis, TimeSpan span) {
    // From here on, mappers give the two nearly the same rhythm.
    constexpr float kLeastLikeness = 0.42F;
    constexpr std::size_t kMostSamples = 128;
    const std::vector<double> beats = listening::beatsIn(analysis.sections, analysis.lengthMs);
    const double from = span.from + analysis.leadMs;
    const double to = span.to + analysis.leadMs;
    const auto first = std::ranges::lower_bound(beats, from - 2);
    std::vector<double> times;
    for (auto beat = first; beat != beats.end() && beat + 1 != beats.end() && *beat <= to; ++beat) {
        for (const double part : {0.0, 0.25, 0.5, 0.75}) times.push_back(std::lerp(beat[0], beat[1], part));
    }
    if (times.empty() || song.spectra.empty()) return {};
    // An odd stride visits every part of the beat.
    const std::size_t stride = (times.size() / kMostSamples) | 1;
    for (std::size_t i = 0; i * stride < times.size(); ++i) times[i] = times[i * stride];
    times.resize((times.size() + stride - 1) / stride);

    const SoundPrint model = printOf(song, times, 0);
    std::vector<MusicRepeat> candidates;
    for (const double beat : beats) {
        const double shiftMs = beat - *first;
        if (from + shiftMs < -listening::kFrameMs || to + shiftMs > analysis.lengthMs) continue;
        const float likeness = likenessOfPrints(model, printOf(song, times, shiftMs));
        if (likeness >= kLeastLikeness) candidates.push_back({shiftMs, likeness});
    }
    std::ranges::stable_sort(candidates, std::greater(), &MusicRepeat::likeness);
    std::vector<MusicRepeat> repeats;
    for (const MusicRepeat& candidate : candidates) {
        // A span from one bar line to another may be followed at once by its repeat.
        const auto overlaps = [&](const MusicRepeat& other) {
            return std::abs(other.shiftMs - candidate.shiftMs) < std::max(to - from - 2, 1.0);
        };
        if (!overlaps({}) && std::ranges::none_of(repeats, overlaps)) repeats.push_back(candidate);
    }
    std::ranges::sort(repeats, {}, &MusicRepeat::shiftMs);
    return repeats;
}

}  // namespace koolkey
