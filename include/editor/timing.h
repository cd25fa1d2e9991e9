#pragma once

#include <optional>

#include "editor/osu_text.h"

// These edit a map's tempo points, of which `section` is an index. Notes keep their beats, and so do later
// points, scroll speeds, events, bookmarks and the preview point. One that returns false has changed nothing,
// since notes or points would have run into each other, or notes out of the limits.
namespace koolkey {

constexpr double kLeastEditedBpm = 10;
constexpr double kMostEditedBpm = 1000;

bool setBpm(OsuText& text, std::size_t section, double bpm);
void setMeter(OsuText& text, std::size_t section, int beats);
// Moves that point and all after it. For the first, that is the whole map.
bool shiftFrom(OsuText& text, std::size_t section, Millis by);
// It goes on in the tempo, sounds and scroll speed that are in force. There must be none at that time.
bool addTempoPoint(OsuText& text, double time);
// The tempo before it takes over. The first point stays.
bool removeTempoPoint(OsuText& text, std::size_t section);

// Works out a tempo from taps on its beats.
class TempoTaps {
public:
    // A tap after a pause starts anew.
    void tap(double ms);
    // It needs four taps.
    std::optional<double> bpm() const;

private:
    std::vector<double> taps_;
};

}  // namespace koolkey
