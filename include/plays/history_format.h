#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "plays/play.h"
#include "store/cache_file.h"

namespace koolkey {

// history.dat holds every play but its keys. It is the player's data, since the evidence of a play cannot be
// gathered again once its map has gone. Files below `root` are named from there, so the data folder may move.
constexpr StoredFormat kHistoryFormat{"KoolkeyH", 2};
std::string encodeHistory(PlaySpan plays, const std::string& root);
std::optional<std::vector<Play>> decodeHistory(std::string_view bytes, const std::string& root);
// Gives the plays that can be read of a damaged file. Any one figure of theirs may be wrong.
std::vector<Play> salvageHistory(std::string_view damaged, const std::string& root);

// What has been learnt from one .osr file.
struct KnownOsr {
    Md5 map{};
    Message refusal;  // It says why the file cannot be used, if so.
    std::string player;
    PlayId play = 0;  // It is 0 until the play has been judged.

    friend bool operator==(const KnownOsr&, const KnownOsr&) = default;
};
// The key is a hash of the file's path, size and time.
using OsrIndex = std::unordered_map<std::uint64_t, KnownOsr>;
extern const CacheFormat<OsrIndex> kOsrCache;

// These two read what the second release kept in plays.index and osu-plays.index. The second completes the
// plays that the first has given, and adds those that it lacked.
constexpr StoredFormat kPlayIndexFormat{"KoolkeyP", 1};
constexpr StoredFormat kOsuPlayIndexFormat{"KoolkeyO", 1};
std::optional<std::vector<Play>> decodePlayIndex(std::string_view bytes);
bool migrateOsuPlayIndex(std::string_view bytes, std::vector<Play>& plays, OsrIndex& index);

}  // namespace koolkey
