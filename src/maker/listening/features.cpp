#include "maker/listening/features.h"

#include <cmath>
#include <iterator>
#include <string>
#include <utility>

#include "audio/sync/attack_meter.h"
#include "base/message.h"
#include "maker/song_analysis.h"

namespace koolkey {

float SongFeatures::attackNear(double ms, int reachMs) const {
    const auto centre = static_cast<std::ptrdiff_t>(std::floor(ms + 0.5));
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(centre - reachMs, 0);
    const std::ptrdiff_t end = std::min(centre + reachMs + 1, std::ssize(attacks));
    return first < end ? *std::max_element(attacks.begin() + first, attacks.begin() + end) : 0;
}

listening::Change SongFeatures::changeAt(double ms) const {
    using listening::kSilentDecibels;
    const auto frame = static_cast<std::ptrdiff_t>(std::floor(ms / listening::kFrameMs + 0.5));
    if (frame >= 0 && frame < std::ssize(changes)) return changes[frame];
    return {.level = kSilentDecibels, .levelBefore = kSilentDecibels, .levelAfter = kSilentDecibels};
}

namespace listening {
namespace {

// Finds the attack curve's peaks. The curve times a sound well; the spectrogram tells whether there was one.
std::vector<Strike> strikesIn(const SongFeatures& song) {
    constexpr int kApartMs = 24;
    // Steady noise is mostly below these.
    constexpr float kAttackFlutter = 0.5F;
    constexpr float kRiseFlutter = 0.8F;
    std::vector<Strike> strikes;
    for (std::size_t ms = 0; ms < song.attacks.size(); ++ms) {
        const float attack = song.attacks[ms];
        const auto time = static_cast<double>(ms);
        if (attack <= kAttackFlutter || attack < song.attackNear(time, 1)) continue;
        if (attack < song.attackNear(time, kApartMs)) continue;
        const Change change = song.changeAt(time);
        const float rise = (change.low() + 2 * change.middle() + change.high()) / 4;
        if (rise <= kRiseFlutter || change.level <= kSilentDecibels) continue;
        strikes.push_back({time, std::sqrt((attack - kAttackFlutter) * (rise - kRiseFlutter))});
        ms += kApartMs;
    }
    return strikes;
}

// Weighs strikes against their neighbours, so that a soft intro has its say about the tempo.
std::vector<Strike> weighed(const std::vector<Strike>& strikes) {
    constexpr double kReachMs = 3000;
    constexpr float kLeastFullClarity = 1.0F;
    constexpr float kLeastWeight = 0.1F;
    const auto from = [&](double ms) { return std::ranges::lower_bound(strikes, ms, {}, &Strike::ms); };
    std::vector<Strike> kept;
    for (Strike strike : strikes) {
        std::vector<float> nearby;
        std::transform(from(strike.ms - kReachMs), from(strike.ms + kReachMs), std::back_inserter(nearby),
                       [](const Strike& other) { return other.clarity; });
        const float share = strike.clarity / std::max(quantile(std::move(nearby), 0.8), kLeastFullClarity);
        strike.weight = std::min(share * share, 1.0F);
        if (strike.weight >= kLeastWeight) kept.push_back(strike);
    }
    return kept;
}

}  // namespace

}  // namespace listening

Result<std::shared_ptr<const SongFeatures>> listen(Decoder& music, const Progress& progress) {
    constexpr int kMsPerRead = 250;
    const Error tooLong{msg("maker.too_long", kLongestListeningMinutes)};
    const std::int64_t mostFrames = std::int64_t{60} * kLongestListeningMinutes * music.sampleRate();
    const std::int64_t stated = music.length();
    if (stated > mostFrames) return tooLong;

    AttackMeter attacks(music.sampleRate());
    listening::SpectrumMeter spectra(music.sampleRate());
    std::vector<float> stereo;
    music.seek(0);
    for (std::int64_t done = 0;;) {
        const double share = done < stated ? static_cast<double>(done) / static_cast<double>(stated) : 1;
        if (!progress(share)) return Error{msg("maker.cancelled")};
        stereo.resize(attacks.samplesIn(kMsPerRead));
        const std::size_t frames = music.read(stereo);
        done += static_cast<std::int64_t>(frames);
        if (done > mostFrames) return tooLong;
        attacks.add(std::span(stereo).first(2 * frames));
        spectra.add(std::span(stereo).first(2 * frames));
        if (2 * frames < stereo.size()) break;
    }
    SongFeatures song{.attacks = std::move(attacks).finish(), .spectra = std::move(spectra).finish()};
    song.changes = listening::changesIn(song.spectra);
    song.strikes = listening::weighed(listening::strikesIn(song));
    return std::make_shared<const SongFeatures>(std::move(song));
}

}  // namespace koolkey
