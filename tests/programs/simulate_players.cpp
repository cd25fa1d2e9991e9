// Measures how well the coach finds what was planted in simulated players, and prints a line of JSON for each
// kind of player. Each has 30 plays, of made-up charts or of the .osu maps in FOLDER:
//   simulate_players FIRST_SEED SEEDS [FOLDER]

#include <cstdio>
#include <numeric>

#include "base/json.h"
#include "base/text.h"
#include "coach/real_maps.h"
#include "coach/report.h"
#include "coach/simulated_player.h"

using namespace koolkey;

namespace {

constexpr int kSimulatedPlays = 30;

struct Trial {
    const char* name = "";
    double weakShare = 1;        // Of the player's strength, in the planted pattern.
    double jitterMs = 0;         // More spread in it.
    double lateMs = 0;           // Of the left hand, in it.
    bool knowsWeakness = false;  // The player picks easier maps of it.
    bool pureMaps = false;       // Each has one pattern.
    bool even = false;           // The player's spread is the same at any rating.
};

constexpr Trial kTrials[] = {
    {.name = "nothing planted"},
    {.name = "33% weaker", .weakShare = 0.67},
    {.name = "25% weaker", .weakShare = 0.75},
    {.name = "15% weaker", .weakShare = 0.85},
    {.name = "25% weaker, picks easier maps of it", .weakShare = 0.75, .knowsWeakness = true},
    {.name = "nothing planted, one pattern a map", .pureMaps = true},
    {.name = "25% weaker, one pattern a map", .weakShare = 0.75, .pureMaps = true},
    {.name = "nothing planted, even", .even = true},
    {.name = "20 ms of jitter, even", .jitterMs = 20, .even = true},
    {.name = "left hand 9 ms late", .lateMs = 9}};

std::vector<SharedPlay> playsOfTrial(const Trial& trial, Pattern planted, std::uint64_t seed,
                                     const std::vector<test::RealMap>& real) {
    test::Dice dice(~seed);
    const double level = dice.between(7, 16);
    test::SimulatedPlayer player(seed, level);
    player.strength[patternIndex(planted)] *= trial.weakShare;
    if (trial.even) player.steepness = 0;
    player.habit = [&](Pattern pattern, double, int lane) {
        return pattern == planted ? (lane < 2 ? trial.lateMs : 0) + trial.jitterMs * dice.normal() : 0;
    };
    if (real.empty() && !trial.knowsWeakness && !trial.pureMaps)
        return simulatedPlays(player, dice, level, kSimulatedPlays, 14);

    std::vector<SharedPlay> plays;
    while (plays.size() < kSimulatedPlays) {
        const test::RealMap* chosen = real.empty() ? nullptr : &real[dice.below(real.size())];
        const Pattern main = chosen ? chosen->patterns.main : kPatterns[plays.size() % kPatternCount];
        const double effort =
            (trial.knowsWeakness ? player.strength[patternIndex(main)] : level) * dice.between(0.7, 1.1);
        if (chosen) {
            const double factor = effort / chosen->patterns.rating;
            if (factor < 0.85 || factor > 1.25) continue;
            const Mods mods{.rate = Rate{}.stepped(static_cast<int>(std::lround((factor - 1) * 20)))};
            plays.push_back(studied(chosen->map, player.play(chosen->map, mods)));
        } else {
            const test::MadeUpMap map = trial.pureMaps ? mapOfOnePattern(dice, main, effort, 90, "Song")
                                                       : mixedMap(dice, main, effort, 14, "Song");
            plays.push_back(studied(map, player.play(map)));
        }
    }
    return plays;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 3 && argc != 4) return 2;
    const std::int64_t first = parseInteger(argv[1]).value_or(-1);
    const std::int64_t seeds = parseInteger(argv[2]).value_or(0);
    if (first < 0 || seeds <= 0) return 2;
    const std::vector<test::RealMap> real =
        argc == 4 ? test::realMapsIn(argv[3]) : std::vector<test::RealMap>();
    if (argc == 4 && real.empty()) return 1;
    for (const Trial& trial : kTrials) {
        if (trial.pureMaps && !real.empty()) continue;
        PerPattern<int> named{};
        int right = 0;
        int habits = 0;
        int rightHabits = 0;
        for (std::int64_t seed = first; seed < first + seeds; ++seed) {
            const Pattern planted = kPatterns[seed % kPatternCount];
            const CoachReport report =
                reportOn(playsOfTrial(trial, planted, seed + 100'000 * (1 + &trial - kTrials), real));
            if (report.weakness) ++named[patternIndex(report.weakness->pattern)];
            if ((trial.weakShare < 1 || trial.jitterMs > 0 || trial.lateMs > 0) &&
                report.weakestPattern() == planted)
                ++right;
            if (!report.habit) continue;
            ++habits;
            if (trial.lateMs > 0 && report.habit->part.hand == Hand::Left && report.habitPattern() == planted)
                ++rightHabits;
        }
        JsonWriter json;
        json.beginObject().field("player", trial.name).field("seeds", seeds).field("weakness_found", right);
        json.field("other_named", std::accumulate(named.begin(), named.end(), -right));
        json.field("habit_found", rightHabits)
            .field("other_habit", habits - rightHabits)
            .key("named")
            .beginObject();
        for (const Pattern pattern : kPatterns)
            json.field(patternName(pattern), named[patternIndex(pattern)]);
        std::puts(json.endObject().endObject().text().c_str());
    }
    return 0;
}
