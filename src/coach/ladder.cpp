#include "coach/ladder.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "map_chooser.h"

namespace koolkey {
namespace {

// These are the ratings aimed at, as shares of the rank's, from the last map back.
constexpr std::array<double, kMapsOfRank> kCourseShares{1, 0.97, 0.93, 0.9};
// The last map must earn the rank. The others may be far easier, for want of hard maps of their patterns.
constexpr double kLeastLastShare = 0.95;
constexpr double kLeastCourseShare = 0.6;
constexpr double kMostCourseShare = 1.1;
// These are lengths at the rate.
constexpr Millis kShortestCourseMapMs = 30'000;
constexpr Millis kShortCourseMapMs = 120'000;
constexpr Millis kLongestCourseMapMs = 180'000;

struct CoursePick {
    const MapInfo* map = nullptr;
    Rate rate;
    std::uint64_t song = 0;
    bool generated = false;

    double rating() const { return map->rating(rate); }
};

double costInCourse(const CoursePick& pick, double aim, std::span<const CoursePick> chosen) {
    const MapInfo& map = *pick.map;
    const double length = pick.rate.realTime(map.lengthMs);
    double cost = 3 * std::abs(std::log(pick.rating() / aim)) + 0.6 * std::abs(std::log(pick.rate.factor())) +
                  0.5 * std::max(std::log(length / kShortCourseMapMs), 0.0) +
                  0.2 * (1 - map.patternShare(map.pattern)) + (pick.generated ? 0.5 : 0);
    for (const CoursePick& other : chosen) {
        if (other.map == pick.map) return std::numeric_limits<double>::max();
        // A pattern only comes twice if the library has no other.
        cost += (other.map->pattern == map.pattern ? 10 : 0) + (other.song == pick.song ? 0.2 : 0);
    }
    return cost;
}

Course courseOfPicks(std::vector<CoursePick> picks) {
    std::ranges::stable_sort(picks, {}, &CoursePick::rating);
    Course course;
    for (const CoursePick& pick : picks) course.maps.push_back({pick.map->key, pick.rate});
    return course;
}

}  // namespace

std::optional<Course> courseOfRank(std::size_t rank, const SongList& songs, const std::set<MapKey>& hidden,
                                   std::span<const CourseMap> kept, std::uint64_t seed) {
    const double rating = kRanks[rank].rating;
    std::vector<CoursePick> chosen;
    for (const CourseMap& each : kept) {
        if (const auto place = songs.find(each.map))
            chosen.push_back({place->map, each.rate, songOf(*place->set)});
    }
    std::vector<CoursePick> candidates;
    for (const SharedSet& set : songs.sets()) {
        const std::uint64_t song = songOf(*set);
        for (const MapInfo& map : set->maps) {
            if (map.hasMusic() && map.rating() > 0 && !hidden.contains(map.key))
                candidates.push_back({&map, {}, song, set->generated()});
        }
    }
    while (chosen.size() < kMapsOfRank) {
        const bool hasLast = std::ranges::any_of(
            chosen, [rating](const CoursePick& pick) { return pick.rating() >= kLeastLastShare * rating; });
        const double aim = rating * kCourseShares[hasLast ? chosen.size() : 0];
        const double least = rating * (hasLast ? kLeastCourseShare : kLeastLastShare);
        CoursePick best;
        double leastCost = std::numeric_limits<double>::max();
        for (CoursePick pick : candidates) {
            pick.rate = Rate::nearest(
                std::clamp(aim / pick.map->rating(), Rate::kSlowest / 100.0, Rate::kFastest / 100.0));
            const Millis length = pick.rate.realTime(pick.map->lengthMs);
            if (length < kShortestCourseMapMs || length > kLongestCourseMapMs) continue;
            if (pick.rating() < least || pick.rating() > kMostCourseShare * rating) continue;
            const double cost =
                costInCourse(pick, aim, chosen) + 0.15 * drawFor(seed * kRanks.size() + rank, pick.map->key);
            if (cost >= leastCost) continue;
            leastCost = cost;
            best = pick;
        }
        // A kept map may be the only one that could take the last place, at another rate.
        if (!best.map) return kept.empty() ? std::nullopt : courseOfRank(rank, songs, hidden, {}, seed);
        chosen.push_back(best);
    }
    Course course = courseOfPicks(std::move(chosen));
    course.rank = rank;
    return course;
}

Course courseOfCollection(std::string name, std::span<const MapKey> maps, Rate rate, const SongList& songs,
                          const std::set<MapKey>& hidden) {
    std::vector<CoursePick> picks;
    for (const MapKey key : maps) {
        const auto place = songs.find(key);
        if (place && place->map->rating() > 0 && !hidden.contains(key)) picks.push_back({place->map, rate});
    }
    Course course = courseOfPicks(std::move(picks));
    course.collection = std::move(name);
    return course;
}

}  // namespace koolkey
