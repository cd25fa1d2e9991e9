#include "play/calibration.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace koolkey {

void Calibration::tap(double songMs) {
    if (songMs < kEarliestMs) return;
    errors_.push_back(std::fmod(songMs - kEarliestMs, beatMs_) + kEarliestMs);
    if (errors_.size() > kTapsKept) errors_.pop_front();
}

std::optional<Millis> Calibration::offset() const {
    if (errors_.size() < kTapsNeeded) return std::nullopt;
    std::vector<double> sorted(errors_.begin(), errors_.end());
    std::ranges::sort(sorted);
    return static_cast<Millis>(
        std::lround((sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2));
}

std::optional<Millis> Calibration::supportedOffset(Millis current) const {
    constexpr double kCloseMs = 55;
    constexpr double kLeastCloseShare = 0.75;
    constexpr double kLeastChangeMs = 5;
    const std::optional<Millis> median = offset();
    if (!median) return std::nullopt;
    double close = 0;
    double squares = 0;
    for (const double error : errors_) {
        if (std::abs(error - *median) > kCloseMs) continue;
        ++close;
        squares += (error - *median) * (error - *median);
    }
    if (close < kLeastCloseShare * static_cast<double>(errors_.size())) return std::nullopt;
    // The standard error of a median is a quarter more than that of a mean.
    const double standardError = 1.25 * std::sqrt(squares) / close;
    return std::abs(*median - current) > std::max(2 * standardError, kLeastChangeMs) ? *median : current;
}

}  // namespace koolkey
