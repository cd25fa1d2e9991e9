#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/lanes.h"
#include "base/music_start.h"
#include "base/result.h"
#include "base/time.h"
#include "chart/scroll.h"

namespace koolkey {

struct ChartInfo {
    std::string title;
    std::string titleUnicode;  // This and `artistUnicode` default to `title` and `artist`.
    std::string artist;
    std::string artistUnicode;
    std::string creator;
    std::string setKey;  // It is set only where setKeyOf() the names above would not give the released key.
    std::string version;
    std::string source;
    std::string tags;
    std::string audioFile;  // It is empty for a map without music ("virtual").
    std::string backgroundFile;
    MusicStart musicStart;
    Millis osuShift = 0;  // osu! moves the notes of an old map by this, and the keys of its replays too.
    Millis leadIn = 0;
    Millis previewTime = -1;  // It is negative if the map names none.
    double mainBpm = 60;
    double overallDifficulty = 8;  // Only osu!'s rulesets use it. Other formats keep this, the usual one.
};

// A note as the judge sees it.
struct Note {
    Millis start = 0;
    Millis end = 0;              // It equals `start` for a tap.
    std::uint32_t order = 0;     // It counts the notes in the file's order.
    std::uint32_t hitSound = 0;  // It is an index into Chart::hitSounds.
    bool hold = false;           // At a high rate a very short hold may start and end together.
};

// A note as it is drawn, in scroll position.
struct NoteImage {
    double head = 0;
    double tail = 0;            // It equals `head` for a tap.
    std::uint8_t division = 0;  // The beat snap is 1, 2, 3, 4, 6, 8, 12 or 16, or 0 if none fits.
};

// A mine goes off if its lane's key is down as it passes.
struct Mine {
    Millis time = 0;
    double position = 0;
};

struct BarLine {
    double time = 0;
    double position = 0;
};

// A tempo of the music, which lasts until the next.
struct TempoPoint {
    double time = 0;
    double beatMs = 500;
    int meter = 4;    // Beats in a bar.
    double beat = 0;  // How many beats of its bar have passed at `time`. It is 0 in a .osu file.

    friend bool operator==(const TempoPoint&, const TempoPoint&) = default;
};

// Both ends are included.
struct TimeSpan {
    Millis from = 0;
    Millis to = 0;

    friend bool operator==(TimeSpan, TimeSpan) = default;
};

// Look for `file` in the set (with .wav, .mp3 and .ogg), then for `fallback` in the skin and built-ins.
struct SoundName {
    std::string file;      // It is empty if the set is not to be searched.
    std::string fallback;  // It is a name such as "soft-hitclap", or empty for a sample event.

    friend auto operator<=>(const SoundName&, const SoundName&) = default;
};

// The sounds that a note makes together.
struct HitSound {
    std::array<std::uint32_t, 4> slots{};
    std::uint8_t count = 0;
    std::uint8_t volume = 100;  // Percent.
    bool keySound = false;      // The note names a file of its own, which is part of the music.

    // Returns indices into Chart::sounds.
    std::span<const std::uint32_t> sounds() const { return {slots.data(), count}; }
};

// A sound that plays by itself.
struct SampleEvent {
    double time = 0;
    std::uint32_t sound = 0;    // It is an index into Chart::sounds.
    std::uint8_t volume = 100;  // Percent.
};

// Times are map time as parsed, and real time after applyMods. Every list with times is sorted by them.
struct Chart {
    ChartInfo info;
    // The same index is the same note in both. Within a lane, ends and tails are in order too.
    PerLane<std::vector<Note>> timing;
    PerLane<std::vector<NoteImage>> images;
    PerLane<std::vector<Mine>> mines;
    ScrollMap scroll;
    std::vector<TempoPoint> tempos;  // Stops and gimmicks are left out.
    std::vector<BarLine> barLines;
    std::vector<TimeSpan> breaks;

    std::vector<SoundName> sounds;  // It has no duplicates.
    std::vector<HitSound> hitSounds;
    std::vector<SampleEvent> samples;

    Warnings warnings;

    int noteCount() const;
    int holdCount() const;  // O(n)
    int mineCount() const;
    // Both are 0 without notes.
    Millis firstStart() const;
    Millis lastEnd() const;

    // Gives `images`, `mines` and `barLines` their positions, after `timing` or `scroll` has changed.
    void placeImages();
};

// Returns the notes per second in each of `bins` equal spans from firstStart() to lastEnd().
std::vector<float> noteDensity(const Chart& chart, int bins);

}  // namespace koolkey
