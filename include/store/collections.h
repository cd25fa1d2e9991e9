#pragma once

#include <map>
#include <set>

#include "base/result.h"
#include "chart/map_key.h"
#include "store/stored_format.h"

namespace koolkey {

// The player's own collections and hidden maps. They go by map keys, and so follow maps that are moved.
struct Collections {
    struct OwnCollection {
        std::string name;
        std::set<MapKey> maps;

        friend bool operator==(const OwnCollection&, const OwnCollection&) = default;
    };

    // Making one twice gives what making it once does, so that a save can be tried again.
    struct Change {
        enum class Kind { Make, Rename, Delete, Add, Remove, Hide, Show };

        Kind kind = Kind::Make;
        std::uint64_t collection = 0;
        std::string name;
        std::vector<MapKey> maps;
    };

    std::map<std::uint64_t, OwnCollection> own;  // By a random number, which outlasts a renaming.
    std::set<MapKey> hidden;

    void apply(const Change& change);

    friend bool operator==(const Collections&, const Collections&) = default;
};

constexpr StoredFormat kCollectionsFormat{"KoolkeyC", 1};
std::string encodeCollections(const Collections& collections);
// None if it is damaged or newer.
std::optional<Collections> decodeCollections(std::string_view bytes);
// Gives a sound file with what can be read of a damaged one.
std::string salvageCollections(std::string_view damaged);

}  // namespace koolkey
