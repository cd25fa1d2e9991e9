#pragma once

#include <array>
#include <optional>

#include "base/time.h"

namespace koolkey {

// winmm can starve with blocks still queued, so gaps show only as time that is lost: both the position and
// the blocks handed back fall behind the performance counter, and stay behind.
class StarvationWatch {
public:
    // A stream may start with a rush, while the buffers behind it fill.
    static constexpr double kSettlingMs = 500;

    struct Loss {
        double atPositionMs = 0;
        double ms = 0;
    };

    // Each loss is returned once.
    std::optional<Loss> observe(Instant at, double positionMs, double handedBackMs);
    // A loss has been seen, and is returned soon unless it is made up.
    bool suspicious() const { return suspicion_.has_value(); }

private:
    // These say how far each is behind the counter. Reports are never early, so the least lags are true.
    struct Lags {
        double position = 0;
        double handedBack = 0;

        void lowerTo(const Lags& other);
    };
    struct Suspicion {
        Instant since;
        double positionMs = 0;
    };

    Lags leastWith(Instant at, const Lags& lags);

    double lastPositionMs_ = 0;
    std::optional<Instant> firstMovedAt_;
    std::array<Lags, 20> spans_;  // Each holds the least lags of a quarter of a second.
    std::size_t spanCount_ = 0;
    Instant spanBeganAt_;
    std::optional<Suspicion> suspicion_;
};

}  // namespace koolkey
