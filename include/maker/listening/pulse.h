#pragma once

#include <span>
#include <vector>

#include "maker/listening/features.h"

namespace koolkey::listening {

// Whole seconds of the song, which is how pulses are compared.
struct Seconds {
    int first = 0;
    int end = 0;

    int count() const { return end - first; }
    double middleMs() const { return 500.0 * (first + end); }
};

// Evenly spaced lines. They may as yet lie on any part of the beat, and at half or double its tempo.
struct Pulse {
    double originMs = 0;
    double beatMs = 500;

    // Returns how long after the nearest line of `1 / parts` beat a time is.
    double offsetMs(double ms, int parts) const;
    std::vector<double> linesIn(Seconds span) const;
    Pulse shifted(double beats) const { return {originMs + beats * beatMs, beatMs}; }
};

// The division of the beat, in 4, 3 or 6, on whose lines the strikes lie best.
struct Parts {
    int count = 4;
    double fit = 0;
};
Parts bestParts(const Pulse& pulse, std::span<const Strike> strikes);

// Measures and improves how pulses fit a song's strikes.
class PulseFitter {
public:
    explicit PulseFitter(const SongFeatures& song);

    Seconds whole() const { return {0, static_cast<int>(starts_.size()) - 1}; }
    Seconds around(double ms, double reachMs) const;
    std::span<const Strike> strikesIn(Seconds span) const;
    double weightIn(Seconds span) const;
    // Returns the fit of a pulse that has every strike exactly on a line.
    double perfectFit(Seconds span) const;

    // Weighs the strikes on the pulse's quarters or triplets, less what chance would put there.
    double fit(const Pulse& pulse, int second) const { return partsIn(pulse, second).fit - luck_[second]; }
    double fit(const Pulse& pulse, Seconds span) const;

    // These find the best phase: the first among all, the second among whole twelfths of a beat.
    Pulse phased(double beatMs, Seconds span) const;
    Pulse turned(const Pulse& pulse, Seconds span) const;
    // Fits the pulse by least squares to the strikes that are near its lines already.
    Pulse refined(Pulse pulse, Seconds span, bool keepTempo = false) const;

private:
    Parts partsIn(const Pulse& pulse, int second) const {
        return bestParts(pulse, strikesIn({second, second + 1}));
    }
    Pulse bestOfShifts(const Pulse& pulse, Seconds span, int shifts) const;

    const std::vector<Strike>& strikes_;
    // These hold each second's first strike, and how well a random pulse fits that second.
    std::vector<std::size_t> starts_;
    std::vector<double> luck_;
};

// Returns 1 on a line of `1 / parts` beat, and 0 on average for a random time.
double closeness(const Pulse& pulse, double ms, int parts);

// The rough tempo of the `2 * kTempoReachMs` around a time.
struct TempoGuess {
    double ms = 0;
    double beatMs = 0;
};
constexpr double kTempoReachMs = 6000;
constexpr int kGuessEveryMs = 3000;

// Guesses 112 to 250 BPM every few seconds. A guess differs from its neighbours only on clear evidence.
std::vector<TempoGuess> trackTempo(const SongFeatures& song);

// A stretch of the song that keeps to one pulse.
struct PulseSegment {
    Pulse pulse;
    Seconds span;
    bool slow = false;  // Two of the pulse's beats are counted as one.

    double countedBeatMs() const { return (slow ? 2 : 1) * pulse.beatMs; }
};

struct PulseSegments {
    // They are in order of time, with no pulse between them. There are none without a steady beat.
    std::vector<PulseSegment> list;
    double confidence = 0;
};

// Finds the pulses that fit the strikes, however they may be counted.
std::vector<PulseSegment> steadyPulses(const SongFeatures& song, const PulseFitter& fitter);

PulseSegments findPulseSegments(const SongFeatures& song);

// Lays one pulse of that tempo, or of its half or double, over the whole song, however badly it fits.
PulseSegments pulseAtBpm(const SongFeatures& song, double bpm);

// A segment whose pulse is the beat that a mapper would write, with its origin at the start of a bar.
struct Metre : PulseSegment {
    int beatsInBar = 4;

    double barMs() const { return beatsInBar * pulse.beatMs; }
};

// `segments` must not be empty. A segment that was cut so that its beats move gives several metres.
std::vector<Metre> metresOf(const SongFeatures& song, const PulseFitter& fitter,
                            const std::vector<PulseSegment>& segments);

}  // namespace koolkey::listening
