#include "audio/sync/lag.h"
#include "audio/sync/attack_meter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace koolkey {
namespace {

// The chart is cut into parts of as many rows each. How they differ tells a real peak from chance.
constexpr std::size_t kChartParts = 16;
constexpr std::size_t kFewestRows = 2 * kChartParts;
// If a larger share of the rows lies past the music's end, the chart was made for other music.
constexpr double kMostPastTheEnd = 0.1;

// A peak is measured against the mean of the lags this far either side of it.
constexpr Millis kPeakSurroundings = 160;
// Rivals are sought this far, in case the true lag is out of range and the peak only a subdivision of it.
constexpr Millis kPeakHorizon = 500;
// Lags this near to a peak are its own slopes.
constexpr Millis kPeakSlope = 15;
// Each half of the chart seeks its own peak this near: short of the next sixteenth note of any song.
constexpr Millis kHalfSearch = 30;
constexpr Millis kMostBetweenHalves = 10;

// A chart that merely shares a pulse with the music seldom peaks at more times its surroundings' mean.
constexpr double kLeastPeakHeight = 4.0 / 3;
// Leads are in standard errors. In steady music the next subdivision is always nearly as high as the peak, as
// only the rows beside a gap tell them apart, so little can be asked of the lead over a rival.
constexpr double kLeadOverLeastHeight = 4;
constexpr double kLeadOverRival = 1;
// A lag out of range may be as high as the peak, as the next beat often is, but not clearly higher.
constexpr double kLeadOfOutsider = 2;

using PartSums = std::array<double, kChartParts>;

// The attacks that meet a chart's rows at each trial lag.
class LagProfile {
public:
    LagProfile(const AttackCurve& curve, std::span<const Millis> rows) : sums_(kLast - kFirst + 1) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::size_t part = row * kChartParts / rows.size();
            for (Millis lag = kFirst; lag <= kLast; ++lag) {
                sums_[lag - kFirst][part] += curve.at(std::int64_t{rows[row]} + lag);
            }
        }
    }

    const PartSums& at(Millis lag) const { return sums_[lag - kFirst]; }

    double height(Millis lag, std::size_t firstPart = 0, std::size_t parts = kChartParts) const {
        return std::accumulate(at(lag).begin() + firstPart, at(lag).begin() + firstPart + parts, 0.0);
    }

    Millis highest(Millis from, Millis to, std::size_t firstPart = 0, std::size_t parts = kChartParts) const {
        return std::ranges::max(std::views::iota(from, to + 1), {},
                                [&](Millis lag) { return height(lag, firstPart, parts); });
    }

private:
    static constexpr Millis kFirst = kLeastLag - kPeakHorizon;
    static constexpr Millis kLast = kGreatestLag + kPeakHorizon;

    std::vector<PartSums> sums_;
};

// Tells whether `a` exceeds `b` by more than so many standard errors, by a paired t-test over the parts.
bool leadsBy(double errors, const PartSums& a, const PartSums& b) {
    double mean = 0;
    for (std::size_t part = 0; part < kChartParts; ++part) mean += (a[part] - b[part]) / kChartParts;
    double squares = 0;
    for (std::size_t part = 0; part < kChartParts; ++part) squares += std::pow(a[part] - b[part] - mean, 2);
    return mean > errors * std::sqrt(squares / (kChartParts * (kChartParts - 1)));
}

bool peakStandsOut(const LagProfile& profile, Millis peak) {
    PartSums least{};
    for (Millis lag = peak - kPeakSurroundings; lag <= peak + kPeakSurroundings; ++lag) {
        for (std::size_t part = 0; part < kChartParts; ++part) {
            least[part] += kLeastPeakHeight * profile.at(lag)[part] / (2 * kPeakSurroundings + 1);
        }
    }
    return leadsBy(kLeadOverLeastHeight, profile.at(peak), least);
}

bool peakHasRival(const LagProfile& profile, Millis peak) {
    for (Millis lag = peak - kPeakHorizon; lag <= peak + kPeakHorizon; ++lag) {
        if (std::abs(lag - peak) <= kPeakSlope) {
            // Higher ground so near means that the range's end has cut a peak off.
            if (profile.height(lag) > profile.height(peak)) return true;
        } else if (lag >= kLeastLag && lag <= kGreatestLag) {
            if (!leadsBy(kLeadOverRival, profile.at(peak), profile.at(lag))) return true;
        } else if (leadsBy(kLeadOfOutsider, profile.at(lag), profile.at(peak))) {
            return true;
        }
    }
    return false;
}

bool halvesAgree(const LagProfile& profile, Millis peak) {
    constexpr std::size_t kHalf = kChartParts / 2;
    const Millis first = profile.highest(peak - kHalfSearch, peak + kHalfSearch, 0, kHalf);
    const Millis second = profile.highest(peak - kHalfSearch, peak + kHalfSearch, kHalf, kHalf);
    return std::abs(first - second) <= kMostBetweenHalves;
}

// Finds the top of the parabola through the peak and its neighbours.
double topOfPeak(const LagProfile& profile, Millis peak) {
    const double left = profile.height(peak) - profile.height(peak - 1);
    const double right = profile.height(peak) - profile.height(peak + 1);
    return left + right > 0 ? peak + (left - right) / (2 * (left + right)) : peak;
}

}  // namespace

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

std::optional<double> measureLag(const AttackCurve& curve, std::span<const Millis> rows) {
    const std::span<const Millis> heard(rows.begin(),
                                        std::lower_bound(rows.begin(), rows.end(), curve.length()));
    if (heard.size() < kFewestRows) return std::nullopt;
    const double unheard = static_cast<double>(rows.size() - heard.size()) / static_cast<double>(rows.size());
    if (curve.length() < AttackCurve::kLongest && unheard > kMostPastTheEnd) return std::nullopt;

    const LagProfile profile(curve, heard);
    const Millis peak = profile.highest(kLeastLag, kGreatestLag);
    if (!peakStandsOut(profile, peak) || peakHasRival(profile, peak) || !halvesAgree(profile, peak)) {
        return std::nullopt;
    }
    // Rounding to an integer avoids a negative zero.
    return static_cast<double>(std::lround(10 * topOfPeak(profile, peak))) / 10;
}

}  // namespace koolkey
