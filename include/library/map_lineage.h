#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "library/song_list.h"
#include "store/stored_format.h"

namespace koolkey {

// One version of a map, as it was last seen. From `notes` to `file`, the fields are hashes.
struct MapSighting {
    MapKey key;
    MapKey lineage;           // All versions of one map have the key of the first that was seen.
    std::uint64_t notes = 0;  // It is 0 for a song without maps, and where the notes are not known.
    std::uint64_t music = 0;
    std::uint64_t names = 0;    // It covers artist, title and creator.
    std::uint64_t setKey = 0;   // It covers those and the music.
    std::uint64_t version = 0;  // It is that of the difficulty's name.
    std::uint64_t folder = 0;
    std::uint64_t file = 0;
    std::int32_t lengthMs = 0;
    // It is 1 where the names have no mapper, as in many simfiles and in generated maps, and so prove little.
    std::uint16_t anonymous = 0;
    std::uint16_t hadCopy = 0;  // It is 1 once another version was listed beside it.

    friend bool operator==(const MapSighting&, const MapSighting&) = default;
};

MapSighting sightingOf(const SongSet& set, const MapInfo& map);

// Leads from keys that are stored to the maps that are listed now. Any thread may read it.
struct MapLinks {
    using SetKeyMoves = std::unordered_map<std::uint64_t, std::vector<std::string>>;

    // Each of these three gives `key` itself unless it knows better.
    // Finds the listed map that has the same notes.
    MapKey withSameNotes(MapKey key) const;
    // Finds the listed version of the map, whatever its notes.
    MapKey latest(MapKey key) const;
    // Gives one key for all listed copies of a map that differ in something other than their notes.
    MapKey firstCopy(MapKey key) const;
    // Gives the keys that take the place of a stored one, or null.
    static const std::vector<std::string>* find(const SetKeyMoves& moves, const std::string& setKey);

    std::unordered_map<MapKey, MapKey> sameNotes;
    std::unordered_map<MapKey, MapKey> versions;
    std::unordered_map<MapKey, MapKey> copies;
    // The latest version of these is no update, but was there before.
    std::unordered_set<MapKey> outlivedByCopy;
    // These have a listed version, but lie where they cannot be reached just now, and so may come back.
    std::unordered_set<MapKey> absent;
    SetKeyMoves favourites;
    SetKeyMoves offsets;

    friend bool operator==(const MapLinks&, const MapLinks&) = default;
};

// Every version of every map that the library has listed. It is the player's data, kept in maps.dat: a
// version that has gone cannot be seen again, and it alone ties that version's scores to the map. Not
// thread-safe.
class MapLineage {
public:
    static constexpr StoredFormat kFormat{"KoolkeyV", 1};

    // Adds what a file holds and this lacks. Returns false if the file is damaged.
    bool merge(std::string_view bytes);
    std::string encode() const;
    // Gives a sound file with what can be read of a damaged one.
    static std::string salvage(std::string_view damaged);

    // Takes in a whole library, and returns whether there was anything new. A key that was never seen joins
    // the map that it is a version of. docs/reference/library.md has the rules.
    bool learn(const SongList& songs);
    bool knows(MapKey key) const { return seen_.contains(key); }
    // Takes in a key that was never listed, as an earlier version of one that is known.
    void addEarlierVersion(MapKey key, MapKey known, bool sameNotes);
    MapLinks linksTo(const SongList& songs) const;

private:
    void joinLineages(std::vector<MapSighting> fresh, std::unordered_set<MapKey> listed);
    // These two return whether anything has changed.
    bool markCopies(const SongList& songs);
    bool put(const MapSighting& seen);

    // A key has one for each music that it was seen with.
    std::unordered_multimap<MapKey, MapSighting> seen_;
};

}  // namespace koolkey
