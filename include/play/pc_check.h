#pragma once

#include <array>
#include <string>

#include "play/timing_report.h"

namespace koolkey {

// What half a minute of play has shown of a PC.
struct PcMeasurements {
    TimingSummary timing;
    int presses = 0;
    int frameLimit = kFollowDisplay;
    bool bufferIsFixed = false;
    std::string soundDevice;
    Message soundProblem;  // It is empty if a device works.
};

struct PcFinding {
    enum class Rating { Good, Unchecked, Bad };

    Rating rating = Rating::Good;
    Message sentence;
    Message advice = {};  // Only a good one has none.
};

struct PcVerdict {
    // These are keys of the catalogue.
    static constexpr std::array<std::string_view, 3> kSubjects{"pc.picture", "pc.sound", "pc.keys"};

    Message headline;
    std::array<PcFinding, kSubjects.size()> findings;
};

Message ratingName(PcFinding::Rating rating);
PcVerdict checkPc(const PcMeasurements& pc);
// Gives the verdict and the figures behind it in English, for a bug report, with Windows' line ends.
std::string pcReport(const PcMeasurements& pc);

}  // namespace koolkey
