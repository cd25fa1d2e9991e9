#include <algorithm>
#include <utility>

#include "audio/sync/attack_meter.h"
#include "audio/sync/lag.h"

namespace koolkey {

std::optional<AttackCurve> AttackCurve::of(Decoder& music, const Progress& progress) {
    constexpr Millis kMsPerRead = 100;
    static_assert(kLongest % kMsPerRead == 0);
    AttackMeter meter(music.sampleRate());
    std::vector<float> stereo;
    const double lengthMs =
        std::clamp<double>(1000.0 * static_cast<double>(music.length()) / music.sampleRate(), 1, kLongest);
    music.seek(0);
    for (Millis ms = 0; ms < kLongest; ms += kMsPerRead) {
        if (!progress(std::min(ms / lengthMs, 1.0))) return std::nullopt;
        stereo.resize(meter.samplesIn(kMsPerRead));
        const std::size_t samples = 2 * music.read(stereo);
        meter.add(std::span(stereo).first(samples));
        if (samples < stereo.size()) break;
    }
    return AttackCurve(std::move(meter).finish());
}

}  // namespace koolkey
