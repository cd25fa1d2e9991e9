#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/decoder.h"
#include "base/progress.h"
#include "base/time.h"

namespace koolkey {

// Raise this whenever a change can alter a result: stored lags are then measured again.
constexpr std::uint32_t kLagVersion = 2;

// How strongly a sound begins at each millisecond of a song. One serves all the song's charts.
class AttackCurve {
public:
    // No more than this is read, which bounds both time and memory.
    static constexpr Millis kLongest = 15 * 60 * 1000;

    // Reads `music` from its start, wherever it stood. `progress` is called before each tenth of a second of
    // it. Returns nothing if that cancels the work.
    static std::optional<AttackCurve> of(Decoder& music, const Progress& progress);

    Millis length() const { return static_cast<Millis>(strengths_.size()); }
    // The strength is never negative, and is 0 outside the curve.
    float at(std::int64_t ms) const {
        return ms >= 0 && ms < length() ? strengths_[static_cast<std::size_t>(ms)] : 0;
    }

private:
    explicit AttackCurve(std::vector<float> strengths) : strengths_(std::move(strengths)) {}

    std::vector<float> strengths_;
};

// Lags can be found within 80 ms of what is usual for an osu! map.
constexpr Millis kLeastLag = -60;
constexpr Millis kGreatestLag = 100;

// Returns how many ms after a chart's notes their sounds begin, to a tenth, or nothing when unsure. `rows`
// are the distinct note starts, sorted. docs/internals/lag.md has the method.
std::optional<double> measureLag(const AttackCurve& curve, std::span<const Millis> rows);

}  // namespace koolkey
