#pragma once

#include <array>
#include <set>
#include <span>

#include "coach/course.h"
#include "library/song_list.h"

namespace koolkey {

struct Rank {
    std::string_view name;  // It is a key of the catalogue.
    double rating = 0;      // The last map of its course has about this.
    int accuracy = 0;
};

// Stored files hold the places in this list.
inline constexpr std::array<Rank, 14> kRanks{{
    {"rank.snail", 3, 75},
    {"rank.tortoise", 4, 80},
    {"rank.penguin", 5, 85},
    {"rank.squirrel", 6.5, 85},
    {"rank.cat", 8, 90},
    {"rank.rabbit", 9.5, 90},
    {"rank.fox", 11, 90},
    {"rank.horse", 12.5, 90},
    {"rank.greyhound", 14, 90},
    {"rank.cheetah", 16, 90},
    {"rank.falcon", 18, 90},
    {"rank.jet", 20, 90},
    {"rank.rocket", 22.5, 90},
    {"rank.lightning", 25, 90},
}};

constexpr std::size_t kMapsOfRank = 4;

// Chooses short maps of different patterns, the easiest first. Those of `kept` stay if the library has them.
// Another `seed` gives other maps where several fit. Gives nothing if no rate brings the library to the rank.
std::optional<Course> courseOfRank(std::size_t rank, const SongList& songs, const std::set<MapKey>& hidden,
                                   std::span<const CourseMap> kept = {}, std::uint64_t seed = 0);

// Takes those of the maps that can be played, the easiest first.
Course courseOfCollection(std::string name, std::span<const MapKey> maps, Rate rate, const SongList& songs,
                          const std::set<MapKey>& hidden);

}  // namespace koolkey
