#include "maker/listening/best.h"
#include "maker/listening/steps.h"

#include <cmath>
#include <numeric>

namespace koolkey::listening {
namespace {

// By then a drum has died away, and the note under it has not.
constexpr std::ptrdiff_t kSettledFrames = 9;

int levelAt(const SongFeatures& song, std::ptrdiff_t frame, std::size_t band) {
    return frame >= 0 && frame < std::ssize(song.spectra) ? song.spectra[frame][band] : 0;
}

// Finds the band of the clearest note that begins at the frame: loud, new, and above the bands around it.
std::optional<std::size_t> bandOfNewNote(const SongFeatures& song, std::ptrdiff_t frame) {
    constexpr int kLeastStep = 6 * kLevelsPerDecibel;
    constexpr int kFaintest = 24 * kLevelsPerDecibel;
    constexpr std::size_t kApart = 3;
    int loudest = 0;
    for (std::size_t band = 0; band < kFirstTrebleBand; ++band)
        loudest = std::max(loudest, levelAt(song, frame + 2, band));
    Best<std::optional<std::size_t>> best;
    for (std::size_t band = kApart; band + kApart < kFirstTrebleBand; ++band) {
        const int level = levelAt(song, frame + kSettledFrames, band);
        const int step = level - levelAt(song, frame - 4, band);
        const int around = (levelAt(song, frame + kSettledFrames, band - kApart) +
                            levelAt(song, frame + kSettledFrames, band + kApart)) /
                           2;
        if (step < kLeastStep || level - around < kLeastStep || level < loudest - kFaintest) continue;
        best.offer(band,
                   2 * level + std::min(step, 3 * kLeastStep) + std::min(level - around, 3 * kLeastStep));
    }
    return best.candidate;
}

float sustainOfNote(const SongFeatures& song, std::ptrdiff_t frame, std::size_t band) {
    constexpr int kFaded = 8 * kLevelsPerDecibel;
    constexpr std::ptrdiff_t kLongestFrames = 400;
    constexpr std::ptrdiff_t kShortestFrames = 15;
    // The bands on both sides catch a vibrato.
    const auto level = [&](std::ptrdiff_t after) {
        return std::max({levelAt(song, frame + after, band), levelAt(song, frame + after, band - 1) - 4,
                         levelAt(song, frame + after, band + 1) - 4});
    };
    const int least = level(kSettledFrames) - kFaded;
    std::ptrdiff_t frames = kSettledFrames;
    while (frames < kLongestFrames && std::max(level(frames), level(frames + 1)) >= least) ++frames;
    return frames < kShortestFrames ? 0 : static_cast<float>(frames * kFrameMs);
}

// Returns where a sound without a note lies, in bands.
float centreOfRises(const Change& change) {
    float sum = 1e-3F;
    float onset = 0;
    for (std::size_t part = 0; part < kRegisters; ++part) {
        const float weight = change.rises[part] * change.rises[part];
        sum += weight;
        onset += weight * (static_cast<float>(part) + 0.5F);
    }
    return onset / sum * kSpectrumBands / kRegisters;
}

using Timbre = std::array<float, kSpectrumBands>;

// Measures what each band gains with a sound, against the bands around it, and scales that to a length of 1.
Timbre timbreAt(const SongFeatures& song, std::ptrdiff_t frame) {
    constexpr std::size_t kReach = 6;
    constexpr int kHeardBelowLoudest = 45 * kLevelsPerDecibel;
    int floor = 0;
    for (std::size_t band = 0; band < kSpectrumBands; ++band)
        floor = std::max(floor, levelAt(song, frame + 2, band) - kHeardBelowLoudest);
    Timbre gains{};
    for (std::size_t band = 0; band < kSpectrumBands; ++band) {
        const int after = std::max(levelAt(song, frame + 2, band), levelAt(song, frame + 4, band));
        gains[band] =
            static_cast<float>(std::max(after - std::max(levelAt(song, frame - 3, band), floor), 0));
    }
    Timbre timbre{};
    for (std::size_t band = 0; band < kSpectrumBands; ++band) {
        const std::size_t first = band - std::min(band, kReach);
        const std::size_t end = std::min(band + kReach + 1, kSpectrumBands);
        timbre[band] = gains[band] - 0.8F *
                                         std::accumulate(gains.begin() + first, gains.begin() + end, 0.0F) /
                                         static_cast<float>(end - first);
    }
    const float length = std::sqrt(std::inner_product(timbre.begin(), timbre.end(), timbre.begin(), 1.0F));
    for (float& value : timbre) value /= length;
    return timbre;
}

// Stretches a value so that nearly all the onsets have it from 0 to 1.
void spreadOverSong(std::vector<Onset>& onsets, float Onset::* value, bool fromZero) {
    std::vector<float> values;
    values.reserve(onsets.size());
    for (const Onset& onset : onsets) values.push_back(onset.*value);
    const float least = fromZero ? 0 : quantile(values, 0.02);
    const float range = quantile(std::move(values), 0.98) - least;
    for (Onset& onset : onsets) {
        onset.*value = range > 0 ? std::clamp((onset.*value - least) / range, 0.0F, 1.0F) : 0.5F;
    }
}

}  // namespace

bool somethingBegins(const SongFeatures& song, double ms) {
    const Change change = song.changeAt(std::max(ms, 0.0));
    return change.level > kSilentDecibels && std::max({change.low(), change.middle(), change.high()}) > 0.6F;
}

float loudnessOf(float decibels) {
    return decibels > kSilentDecibels ? std::min(std::exp2(decibels / 10), 1.0F) : 0;
}

void describeSounds(const SongFeatures& song, std::vector<Onset>& onsets) {
    // A rise of this many times the usual is as clear as any.
    constexpr float kFullRise = 5;
    constexpr float kSalient = 0.35F;
    Timbre last{};
    for (Onset& onset : onsets) {
        const Change change = song.changeAt(onset.ms);
        onset.attack = change.rise * loudnessOf(change.level);
        onset.low = std::min(change.low() / kFullRise, 1.0F);
        onset.middle = std::min(change.middle() / kFullRise, 1.0F);
        onset.high = std::min(change.high() / kFullRise, 1.0F);
        const std::ptrdiff_t frame = std::lround(onset.ms / kFrameMs);
        const std::optional<std::size_t> note = bandOfNewNote(song, frame);
        onset.height = note ? static_cast<float>(*note) : centreOfRises(change);
        onset.sustainMs = note ? sustainOfNote(song, frame, *note) : 0;
        const Timbre timbre = timbreAt(song, frame);
        onset.sameness = std::inner_product(timbre.begin(), timbre.end(), last.begin(), 0.0F);
        if (onset.salience >= kSalient) last = timbre;
    }
    spreadOverSong(onsets, &Onset::attack, true);
    spreadOverSong(onsets, &Onset::height, false);
}

}  // namespace koolkey::listening
