#pragma once

#include "chart/chart.h"
#include "chart/velocities.h"

namespace koolkey {

// A chart's beats and scroll velocities, from which its BPM, scroll, bar lines and note colours follow.
// Each kind is added in order of time, with finite values. The first of each kind extends backwards, and
// the last of those with one time counts.
class TempoMap {
public:
    static constexpr double kShortestBeatMs = 6;
    static constexpr double kLongestBeatMs = 60'000;
    static constexpr double kBeatMsWithoutTempo = 1000;
    // The limit is per kind. It bounds the memory of a file that is nothing but short timing lines.
    static constexpr std::size_t kMostPoints = 1'000'000;

    struct Tempo {
        double time = 0;
        double beatLength = 0;  // It is clamped to the limits above.
        int meter = 4;          // Beats in a bar.
        double beat = 0;        // How many beats of its bar have passed at `time`.
        bool omitFirstBar = false;
        bool omitBars = false;
        bool paused = false;   // The beat stands still, so it has a bar line at most at its start.
        bool gimmick = false;  // It says nothing about the music's BPM.
    };

    // With the tempo, notes move faster where the beat is faster than the chart's main one.
    enum class Scrolling { WithTempo, ByVelocityAlone };

    void addTempo(Tempo tempo);
    // Sets the tempo's beat length from `bpm`. A BPM outside the limits is a gimmick.
    void addTempo(Tempo tempo, double bpm);
    // A velocity lasts until the next. Below 0.001, notes all but stand still. They never move backwards:
    // where a velocity is negative, they cover the distance from one note to the next evenly.
    void addVelocity(double time, double velocity);
    void setScrolling(Scrolling scrolling) { scrolling_ = scrolling; }
    // Sets each note's beat snap, by Note::order. Otherwise the snaps are worked out from the times.
    void setDivisions(std::vector<std::uint8_t> divisions) { divisions_ = std::move(divisions); }

    // Returns the main BPM of the tempos added so far, for a chart that ends at `lastEnd`.
    double mainBpm(double lastEnd) const;

    std::vector<TempoPoint> points() const;

    // Call it once the chart has its notes.
    void layOut(Chart& chart) const;

private:
    struct Speed {
        double time = 0;
        double asked = 1;
        double allowed = 1;
    };

    double mainBeatLength(double lastEnd) const;
    void addSpeeds(Chart& chart, double mainBeat) const;
    static void addSpeedsThatReverse(Chart& chart, std::span<const Speed> speeds);
    void addBarLines(Chart& chart) const;
    void markDivisions(std::span<const Note> notes, std::span<NoteImage> images) const;

    std::vector<Tempo> tempos_;
    std::vector<TimedValue> velocities_;
    std::vector<std::uint8_t> divisions_;
    Scrolling scrolling_ = Scrolling::WithTempo;
    bool reverses_ = false;
};

}  // namespace koolkey
