#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/message.h"
#include "play/judgement.h"
#include "play/pacer.h"

namespace koolkey {

enum class StallKind : std::uint8_t { Frame, KeyGap, Underrun, ClockCorrection };

constexpr std::size_t kMostStalls = 256;

struct Stall {
    StallKind kind = StallKind::Frame;
    Millis time = 0;  // The stall ended at this song time.
    double ms = 0;    // Its length, or the size of the correction.

    friend bool operator==(const Stall&, const Stall&) = default;
};

// Returns the indices of the judgements that the stall may have cost. Both lists are one play's, in order.
std::vector<std::size_t> judgementsCostBy(const Stall& stall, std::span<const Judgement> judgements,
                                          std::span<const LaneEdge> edges);

// Returns the judgements that no stall may have cost. Those during a stall are left out even if they went
// well, or many stalls would leave only Kools.
std::vector<Judgement> withoutStalls(std::span<const Judgement> judgements, std::span<const LaneEdge> edges,
                                     std::span<const Stall> stalls);

struct TimingSummary {
    std::int64_t frames = 0;
    double frameMsP50 = 0;
    double frameMsP99 = 0;
    double frameMsMax = 0;
    double displayHz = 0;  // It is the rate at the last frame.
    std::int64_t framesLocked = 0;
    std::int64_t missedRefreshes = 0;
    double longestKeyGapMs = 0;
    int bufferMs = 0;  // It is the sound buffer's length at the end, or 0 without a device.
    int underruns = 0;
    int clockCorrections = 0;  // Only corrections large enough to be stalls count.
    double largestCorrectionMs = 0;
    int stallCount = 0;
    std::vector<Stall> stalls;   // They are in time order. Of very many, only the longest are listed.
    int judgementsAffected = 0;  // A listed stall could have changed so many.
    Message sentence;            // It says whether the machine cost the player anything.
};

// Records how the machine behaved during a play. Adding never allocates. Not thread-safe. Each time is the
// song time at which the thing ended; leave out what happens while paused.
class TimingReport {
public:
    static constexpr double kFrameStallMs = 50;
    // This is half the Kool window: less than that seldom changes a judgement.
    static constexpr double kKeyGapStallMs = 8;
    static constexpr double kCorrectionStallMs = 8;

    void addFrame(Millis time, double frameMs, const FramePacing& pacing = {});
    // Pass every gap between key samples, or only the longest of each frame.
    void addKeyGap(Millis time, double gapMs);
    void addUnderrun(Millis time, double silentMs = 0);
    // `ms` is how far the song clock jumped, either way.
    void addClockCorrection(Millis time, double ms);

    // The edges tell whether the player was playing: a note that nobody tried for was not lost to a stall.
    TimingSummary summarise(std::span<const Judgement> judgements, std::span<const LaneEdge> edges) const;

private:
    static constexpr std::size_t kFrameBins = 1024;

    void addStall(Stall stall);
    double framePercentile(int percent) const;

    TimingSummary totals_;
    std::array<std::uint32_t, kFrameBins> frameBins_{};
    std::array<Stall, kMostStalls> stalls_{};
};

}  // namespace koolkey
