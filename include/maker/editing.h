#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chart/osu/osu_writer.h"
#include "chart/patterns.h"
#include "maker/song_analysis.h"

// What an editor asks of the maker. All times are map time. Analyse the song with the map's tempo points as
// AnalysisOptions::timing, and again when they change.
namespace koolkey {

struct FillRequest {
    TimeSpan span;
    double rating = 7;  // It is clamped to a Recipe's limits.
    std::optional<Pattern> lean;
    int take = 1;
    bool noHolds = false;
};

// Returns new notes, in order, that begin and end within the span; none if it is silent. `notes` are the
// map's, in any order. Those that begin in the span are ignored, and the others are joined and never
// overlapped.
std::vector<OsuDraft::Key> fillSpan(const SongAnalysis& analysis, std::span<const OsuDraft::Key> notes,
                                    const FillRequest& request);

struct HeardSound {
    double ms = 0;
    float strength = 0;  // It runs from 0 to 1.
};

// Returns the sounds that stand out, in order. They lie where they were heard, on the grid or off it.
std::vector<HeardSound> heardSounds(const SongFeatures& song, const SongAnalysis& analysis);

// Tells whether anything at all begins near that time, even what is too faint for heardSounds.
bool hasSoundAt(const SongFeatures& song, const SongAnalysis& analysis, double ms);

struct MusicRepeat {
    double shiftMs = 0;  // Add it to a time in the span. It is a whole number of beats.
    float likeness = 0;  // It is 1 for the very same sound.
};

// Finds where else the music sounds as in the span, in order of time. No two overlap each other or the span.
std::vector<MusicRepeat> repeatsOf(const SongFeatures& song, const SongAnalysis& analysis, TimeSpan span);

}  // namespace koolkey
