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
    std::string soundProblem;  // It is empty if a device works.
};

struct PcFinding {
    enum class Rating { Good, Unchecked, Bad };

    Rating rating = Rating::Good;
    std::string sentence;
    std::string advice = {};  // Only a good one has none.
};

struct PcVerdict {
    static constexpr std::array<std::string_view, 3> kSubjects{"Picture", "Sound", "Keys"};

    std::string headline;
    std::array<PcFinding, kSubjects.size()> findings;
};

std::string_view ratingName(PcFinding::Rating rating);
PcVerdict checkPc(const PcMeasurements& pc);
// Gives the verdict and the figures behind it as plain text, with Windows' line ends.
std::string pcReport(const PcMeasurements& pc);

}  // namespace koolkey
