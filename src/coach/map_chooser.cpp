#include "map_chooser.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "base/hash.h"
#include "base/text.h"

namespace koolkey {
namespace {

// Ratings aimed at, as shares of the skill.
constexpr double kWarmUpShare = 0.8;
constexpr double kWorkShare = 1.05;
constexpr double kPushShare = 1.2;
constexpr double kLeastPatternShare = 0.15;
// A map that stays this many times harder than the aim is of no use.
constexpr double kFurthestAboveAim = 1.4;

// A map's cost is how far its rating is from the aim, as a logarithm, plus these.
constexpr double kRateCost = 0.3;          // For each logarithm of the rate.
constexpr double kOtherPatternCost = 0.3;  // For a map that is all other patterns.
constexpr double kLengthCost = 0.2;        // For each logarithm beyond the usual lengths.
constexpr double kFamiliarCost = 0.08;     // For one of the last kFamiliarPlays.
constexpr double kRestingCost = 1;
constexpr double kGeneratedCost = 0.15;  // A mapper's chart that fits as well comes first.
constexpr double kShuffleCost = 0.08;
constexpr double kShortestUsualMs = 60'000;
constexpr double kLongestUsualMs = 240'000;
constexpr std::size_t kFamiliarPlays = 100;

constexpr std::size_t kMostRestingSongs = 10;
// With fewer songs, it is maps that rest after being passed over.
constexpr std::size_t kFewestSongsToRest = 8;

}  // namespace

std::uint64_t songOf(const SongSet& set) {
    return Hash().add(foldCase(set.title)).value();
}

double drawFor(std::uint64_t seed, MapKey map) {
    return static_cast<double>((Hash().add(seed).add(map.value).value() >> 32) % 1000) / 1000;
}

MapChooser::MapChooser(const CoachReport& report, const SongList& songs, const SuggestionContext& context)
    : report_(report), context_(context) {
    std::size_t songCount = 0;
    double easiest = std::numeric_limits<double>::max();
    for (const SharedSet& set : songs.sets()) {
        const std::size_t before = candidates_.size();
        const std::uint64_t song = songOf(*set);
        const double costOfSet = set->generated() ? kGeneratedCost : 0;
        for (const MapInfo& map : set->maps) {
            if (!map.hasMusic() || map.rating() <= 0 || context.hidden.contains(map.key)) continue;
            const double length = std::max(map.lengthMs, 1);
            const double usual = std::clamp(length, kShortestUsualMs, kLongestUsualMs);
            candidates_.push_back({&set, &map, song,
                                   costOfSet + kLengthCost * std::abs(std::log(length / usual)) +
                                       kShuffleCost * drawFor(context.shuffle, map.key)});
            easiest = std::min(easiest, map.rating());
        }
        if (candidates_.size() > before && (before == 0 || candidates_[before - 1].song != song)) ++songCount;
    }
    restSongs(songs, songCount);
    // No aim is lower than the library's easiest map, as it was made.
    for (const Pattern pattern : kPatterns)
        skills_[patternIndex(pattern)] =
            std::max(report.skills.likely(pattern).value_or(0), easiest / kWarmUpShare);
}

void MapChooser::restSongs(const SongList& songs, std::size_t songCount) {
    std::vector<MapKey> latest(context_.offers.begun().rbegin(), context_.offers.begun().rend());
    for (const SharedPlay& play : report_.plays | std::views::reverse | std::views::take(kFamiliarPlays))
        latest.push_back(play->summary.map);
    // In a small library only the latest half rest, so that something is left to offer.
    const std::size_t most = std::clamp<std::size_t>(songCount / 2, 1, kMostRestingSongs);
    for (const MapKey map : latest) {
        if (const auto place = songs.find(map); place && taken_.size() < most)
            taken_.insert(songOf(*place->set));
    }
    std::ranges::sort(latest);

    const bool bySong = songCount >= kFewestSongsToRest;
    for (const auto& entry : context_.offers.resting()) {
        if (const auto place = songs.find(entry.first); place && bySong) taken_.insert(songOf(*place->set));
    }
    const std::size_t plays = report_.plays.size();
    for (Candidate& each : candidates_) {
        if (std::ranges::binary_search(latest, each.map->key)) each.cost += kFamiliarCost;
        // Offers are forgotten between runs, so each also sits out every third play, if another will do.
        const bool sitsOut = plays > 0 && ((bySong ? each.song : each.map->key.value) % 3 + plays) % 3 == 0;
        if (sitsOut) each.cost += kRestingCost;
    }
}

std::optional<MapChooser::Fit> MapChooser::fitOf(const MapInfo& map, const MapAim& aim) const {
    const double share = aim.pattern ? map.patternShare(*aim.pattern) : 1;
    if (share < kLeastPatternShare) return std::nullopt;
    const Skills& skills = report_.skills;
    const std::size_t pattern = patternIndex(aim.pattern.value_or(map.pattern));
    double wanted = skills_[pattern] * kWorkShare;
    double least = 0;
    double most = std::numeric_limits<double>::max();
    double cost = kOtherPatternCost * (1 - share);
    if (aim.purpose == Purpose::Push) {
        wanted = aim.from ? kPushShare * *aim.from : kPushShare * skills_[pattern];
        least = 1.05 * aim.from.value_or(0);
    } else if (aim.purpose == Purpose::Easier) {
        wanted = kWarmUpShare * std::min(*aim.from, skills_[pattern]);
        most = (aim.lastResort ? 0.99 : 0.9) * *aim.from;
    } else if (aim.purpose == Purpose::WarmUp) {
        // It goes by the figure that the profile shows, never by a guess.
        const double shown = skills.level ? skills.of[pattern].rating.value_or(0) : skills_[pattern];
        if (shown <= 0) return std::nullopt;
        wanted = kWarmUpShare * shown;
        if (skills.level) most = 0.95 * shown - 0.1;
        // A pattern that was only met in easy maps would make too slight a warm-up.
        cost += std::max(std::log(skills.level.value_or(shown) / shown), 0.0) / 2;
    }
    if (!aim.lastResort && aim.purpose != Purpose::Easier) most = std::min(most, kFurthestAboveAim * wanted);

    // Someone of whom nothing is known plays maps as they were made.
    const bool asMade = !skills.level && !aim.from;
    const Rate slowest = asMade ? Rate{} : kSlowestSuggested;
    const Rate fastest = asMade ? Rate{} : kFastestSuggested;
    Rate rate = Rate::nearest(std::clamp(wanted / map.rating(), slowest.factor(), fastest.factor()));
    while (map.rating(rate) > most && rate > (aim.lastResort ? Rate{Rate::kSlowest} : slowest))
        rate = rate.stepped(-1);
    const double rating = map.rating(rate);
    if (rating > most || rating < least) return std::nullopt;
    return Fit{rate,
               cost + std::abs(std::log(rating / wanted)) + kRateCost * std::abs(std::log(rate.factor()))};
}

std::optional<Suggestion> MapChooser::take(const MapAim& aim) {
    const Candidate* best = nullptr;
    Fit bestFit{.cost = std::numeric_limits<double>::max()};
    for (const Candidate& each : candidates_) {
        if (each.cost >= bestFit.cost) continue;
        const bool rests = context_.offers.resting().contains(each.map->key);
        if (!aim.lastResort && (rests || taken_.contains(each.song))) continue;
        std::optional<Fit> fit = fitOf(*each.map, aim);
        if (!fit) continue;
        fit->cost += each.cost + (rests ? 10 * kRestingCost : 0);
        if (fit->cost >= bestFit.cost) continue;
        bestFit = *fit;
        best = &each;
    }
    if (!best) return std::nullopt;
    taken_.insert(best->song);
    return Suggestion{
        aim.purpose, {*best->set, best->map}, bestFit.rate, aim.pattern.value_or(best->map->pattern), {}};
}

}  // namespace koolkey
