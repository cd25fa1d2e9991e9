#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "base/files.h"
#include "base/platform.h"

namespace koolkey {

constexpr std::uint8_t kOsuManiaMode = 3;
constexpr std::string_view kGuest = "Guest";

// Bits of OsuScore::mods.
enum OsuModBit : std::uint32_t {
    kOsuEasy = 1U << 1,
    kOsuHardRock = 1U << 4,
    kOsuFaster = 1U << 6 | 1U << 9,  // Double Time and Nightcore.
    kOsuHalfTime = 1U << 8,
    kOsuAutoplay = 1U << 11 | 1U << 22,  // Cinema too.
    kOsuRandom = 1U << 21,
    kOsuTargetPractice = 1U << 23,
    kOsuCoop = 1U << 25,
    kOsuKeyCounts = 0x1FU << 15 | 1U << 24 | 0x7U << 26,
    kOsuScoreV2 = 1U << 29,
    kOsuMirror = 1U << 30
};

// What a .osr file and an entry of scores.db both start with.
struct OsuScore {
    std::uint8_t mode = 0;
    std::int32_t version = 0;
    Md5 map{};           // Zeros if it names none.
    std::string player;  // It is one short line, and kGuest if the score names nobody.
    int judged = 0;      // The sum of its counts.
    std::uint32_t mods = 0;
    std::int64_t ticks = 0;  // Of 100 ns, since the year 1.

    bool isFromLazer() const { return version >= 30'000'000; }
    // Milliseconds since 1970, kept before the year 3000.
    std::int64_t playedAt() const;
    // Of its keys, in Data\r.
    std::string replayName() const;
};

// The three fail the reader on what osu! cannot have written. The frames lie between a score and its ending.
std::string_view readOsuString(FieldReader& in);
OsuScore readOsuScore(FieldReader& in);
void skipOsuScoreEnding(FieldReader& in, const OsuScore& score);
// An LZMA stream after its length. Empty if there is none.
std::string_view readOsuStream(FieldReader& in);

// Refuses other modes, Random, Co-op and converted maps, each by name.
Status checkOsuScore(const OsuScore& score);

// Some 450,000 scores.
constexpr std::uint64_t kLargestScoresDbBytes = 64 * kMegabyte;

struct ScoresDb {
    std::vector<OsuScore> scores;  // Of every mode.
    bool whole = false;            // Or else `scores` are those before the damage.
};

// osu! stable's scores.db.
ScoresDb parseScoresDb(std::string_view bytes);

}  // namespace koolkey
