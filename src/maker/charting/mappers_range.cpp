#include <bit>

#include "rows.h"

namespace koolkey::charting {
namespace {

struct UsualSpan {
    double least = 0;
    double most = 0;

    int misses(double value) const { return value < least || value > most ? 1 : 0; }
};

struct UsualChart {
    UsualSpan rowsPerSecond;
    UsualSpan notesPerSecond;
    UsualSpan chords;
    UsualSpan jacks;
};

// The entries are for under 2 stars, under 3, under 4, and beyond.
constexpr std::array<UsualChart, 4> kUsualCharts{{
    {{2.2, 4.2}, {2.7, 5}, {0.04, 0.28}, {0.01, 0.15}},
    {{4, 6}, {5.2, 8.6}, {0.16, 0.5}, {0.05, 0.17}},
    {{5.3, 8.9}, {8.2, 12}, {0.21, 0.62}, {0.08, 0.39}},
    {{6.3, 12}, {11, 16}, {0.21, 0.67}, {0.04, 0.48}},
}};

}  // namespace

int unusualStatsOf(const ChartRows& rows, double stars) {
    if (rows.size() < 2) return 0;
    double notes = 0;
    double chords = 0;
    double jacks = 0;
    LaneSet before = 0;
    for (const ChartRow& row : rows) {
        notes += std::popcount(row.lanes);
        if (!std::has_single_bit(row.lanes)) ++chords;
        if ((row.lanes & before) != 0) ++jacks;
        before = row.lanes;
    }
    const auto count = static_cast<double>(rows.size());
    const double seconds = (rows.back().time() - rows.front().time()) / 1000.0;
    const UsualChart& usual = kUsualCharts[static_cast<std::size_t>(std::clamp(stars - 1, 0.0, 3.0))];
    return usual.rowsPerSecond.misses(count / seconds) + usual.notesPerSecond.misses(notes / seconds) +
           usual.chords.misses(chords / count) + usual.jacks.misses(jacks / count);
}

}  // namespace koolkey::charting
