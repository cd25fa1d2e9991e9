#pragma once

#include <array>
#include <vector>

#include "chart/chart.h"

namespace koolkey {

// A snap cuts a beat into so many parts.
inline constexpr std::array kSnaps{1, 2, 3, 4, 6, 8, 12, 16};
// Maps from osu! also have fifths, sevenths and ninths.
inline constexpr std::array kKnownSnaps{1, 2, 3, 4, 6, 8, 12, 16, 5, 7, 9};
constexpr int kBarSnap = 0;
// Editors round note times, some downwards.
constexpr double kOnGridMs = 2;

// Where a map's beats lie. The first tempo extends backwards, and each starts its own count of beats.
class BeatGrid {
public:
    explicit BeatGrid(std::vector<TempoPoint> tempos = {});

    // There is at least one.
    const std::vector<TempoPoint>& tempos() const { return tempos_; }
    std::size_t sectionAt(double ms) const;

    double nearest(double ms, int snap) const;
    // Returns the next line in that direction. One that `ms` is all but on does not count.
    double step(double ms, int direction, int snap) const;
    // Returns the coarsest snap that has a line there, or 0 if none has.
    int snapOf(double ms) const;
    // Undoes the rounding of a time that is on the grid, so that edits do not add up to a drift.
    double exact(double ms) const;

    // Beats count from the first tempo, and bars from 1 there.
    double beatAt(double ms) const;
    double timeAt(double beat) const;
    int barAt(double ms) const;

private:
    std::size_t lastBefore(double ms) const;
    double spacing(std::size_t section, int snap) const;

    std::vector<TempoPoint> tempos_;
    std::vector<double> beats_;
    std::vector<double> bars_;
};

}  // namespace koolkey
