#include "audio/starvation_watch.h"

#include <algorithm>
#include <utility>

namespace koolkey {
namespace {

constexpr double kLagSpanMs = 250;
// This exceeds one 10 ms step of the position plus 5 s of a clock's drift.
constexpr double kLeastLossMs = 12;
constexpr double kLossLastsMs = 250;

}  // namespace

void StarvationWatch::Lags::lowerTo(const Lags& other) {
    position = std::min(position, other.position);
    handedBack = std::min(handedBack, other.handedBack);
}

std::optional<StarvationWatch::Loss> StarvationWatch::observe(Instant at, double positionMs,
                                                              double handedBackMs) {
    // A gap is measured when it has ended.
    if (positionMs <= lastPositionMs_) return std::nullopt;
    const double positionBeforeMs = std::exchange(lastPositionMs_, positionMs);
    if (!firstMovedAt_) firstMovedAt_ = at;
    if (at - *firstMovedAt_ < kSettlingMs) return std::nullopt;

    const Lags lags{at.ms - positionMs, at.ms - handedBackMs};
    const Lags least = leastWith(at, lags);
    const double lostMs = lags.position - least.position;
    if (std::min(lostMs, lags.handedBack - least.handedBack) < kLeastLossMs) {
        suspicion_.reset();
        return std::nullopt;
    }
    if (!suspicion_) suspicion_ = Suspicion{at, positionBeforeMs};
    if (at - suspicion_->since < kLossLastsMs) return std::nullopt;

    const Loss loss{suspicion_->positionMs, lostMs};
    suspicion_.reset();
    spanCount_ = 0;
    leastWith(at, lags);
    return loss;
}

StarvationWatch::Lags StarvationWatch::leastWith(Instant at, const Lags& lags) {
    if (spanCount_ == 0 || at - spanBeganAt_ >= kLagSpanMs) {
        spans_[spanCount_++ % spans_.size()] = lags;
        spanBeganAt_ = at;
    }
    spans_[(spanCount_ - 1) % spans_.size()].lowerTo(lags);
    Lags least = lags;
    for (std::size_t i = std::min(spanCount_, spans_.size()); i-- > 0;) least.lowerTo(spans_[i]);
    return least;
}

}  // namespace koolkey
