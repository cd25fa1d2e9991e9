#pragma once

#include <vector>

#include "maker/listening/pulse_segments.h"
#include "maker/song_analysis.h"

namespace koolkey::listening {

// Finds each segment's beats and bars, and the bar line at which it takes over. There must be a segment.
std::vector<TempoSection> sectionsOf(const SongFeatures& song, const std::vector<PulseSegment>& segments,
                                     TempoChoice choice);

inline double endOfSection(const std::vector<TempoSection>& sections, std::size_t index, double lengthMs) {
    return index + 1 < sections.size() ? sections[index + 1].startMs : lengthMs;
}

// Only the bars' times and sections are filled in.
std::vector<HeardBar> barsOf(const std::vector<TempoSection>& sections, double lengthMs);

}  // namespace koolkey::listening
