#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "audio/decoder.h"
#include "base/progress.h"
#include "base/result.h"
#include "maker/recipe.h"

// These find the beat grid and the ranked onsets of music. All times are milliseconds from the decoder's
// frame 0, and say where a sound begins. docs/internals/listening.md has the method.
namespace koolkey {

constexpr int kTicksPerBeat = 48;
constexpr int kLongestListeningMinutes = 60;
// osu! maps lie this long before their sound.
constexpr double kMappersLeadMs = 19;

// A stretch of one tempo, which lasts until the next one starts.
struct TempoSection {
    // A section starts on a bar line. The first may start before 0, by less than a bar.
    double startMs = 0;
    double beatMs = 500;
    int beatsInBar = 4;

    double bpm() const { return 60000 / beatMs; }
};

struct HeardBar {
    double startMs = 0;
    // It is the next bar's start. A bar is cut short where a new section begins.
    double endMs = 0;
    std::size_t section = 0;
    // It runs from 0 for silence to 1 for the song's loud passages.
    float loudness = 0;
    // The first bar that sounds like this one: its own index, if no earlier bar does. The bars of a group
    // are whole, have as many beats, and have their onsets at the same ticks with the same salience, except
    // where one of them lacks a sound or adds a fill. So one threshold of salience gives them one rhythm.
    std::size_t group = 0;
};

struct GridPlace {
    std::size_t bar = 0;
    // Ticks count from the bar's start, in multiples of 12 or 6 in a straight beat and 16 or 8 in triplets.
    int tick = 0;
};

// A time at which a row could stand. Every one has a sound, if only a faint one.
struct Onset {
    // It lies exactly on its tick, if it has a place.
    double ms = 0;
    std::optional<GridPlace> place;
    // It says how likely a mapper is to put a row here, from 0 to 1. A chart takes all the onsets above some
    // salience. It already allows for the place in the bar and for quiet passages.
    float salience = 0;
    // How hard the sound strikes, from 0 to 1 for the song's hardest.
    float attack = 0;
    // The attack's parts, each from 0 to 1: kick and bass; voice, chords and snare; cymbals.
    float low = 0;
    float middle = 0;
    float high = 0;
    // The pitch of what begins here, from 0 for the song's lowest to 1 for its highest.
    float height = 0.5F;
    // How long the tone that begins here rings on, whatever begins meanwhile. 0 for a drum.
    float sustainMs = 0;
    // How like the last salient onset it sounds, up to 1 for the same note or drum.
    float sameness = 0;
};

struct SongAnalysis {
    double lengthMs = 0;
    // Without a steady beat there are no sections and no bars, no onset has a place, and `bpm` is 0.
    bool steady = false;
    // It is the BPM of the tempo that lasts longest.
    double bpm = 0;
    // It says how sure the grid and the count of its BPM are, from 0 to 1.
    double confidence = 0;
    // All three are in order of time. The bars follow each other without gaps to the song's end.
    std::vector<TempoSection> sections;
    std::vector<HeardBar> bars;
    // Silence has none. A song with a steady beat may still have onsets without a place, in a free passage.
    std::vector<Onset> onsets;
    // Map time is this much less than the times here. With a mapper's timing it is that mapper's own lead.
    double leadMs = kMappersLeadMs;
    bool timedByMapper = false;
};

// What is kept of a song once it has been decoded.
struct SongFeatures;

// Decodes the whole of `music`, which is the slow step. `progress` is called several times for each second
// of music. It fails if that cancels the work, or if the song is too long.
Result<std::shared_ptr<const SongFeatures>> listen(Decoder& music, const Progress& progress);

struct AnalysisOptions {
    TempoChoice tempo = TempoChoice::AsHeard;
    double bpm = 0;  // It is a Recipe's.
    // A mapper's tempo points, in map time and any order. They replace the two above and the beat that is
    // heard. Those that are no tempo of music, such as a scroll gimmick's, are left out.
    std::vector<TempoSection> timing = {};
    // The times at which that mapper has notes, in map time and any order. They are favoured.
    std::vector<double> moments = {};
};

// The same features and options always give the same result.
SongAnalysis analyseSong(const SongFeatures& features, const AnalysisOptions& options = {});

// Returns the time of a tick in one of the analysis's bars.
double timeOf(const SongAnalysis& analysis, GridPlace place);

}  // namespace koolkey
