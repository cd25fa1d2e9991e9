// Saves simulated plays of the .osu maps under FOLDER in a data folder, so that there is a profile to look
// at:
//   fill_profile FOLDER DATA_FOLDER PLAYS LEVEL
// They end today. The player grows towards LEVEL, is weak in jacks, and late with the left hand in
// jumpstream.

#include <ctime>

#include "base/text.h"
#include "coach/real_maps.h"
#include "coach/simulated_player.h"
#include "plays/play.h"
#include "support/portable_platform.h"

using namespace koolkey;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 5) return 2;
    const std::vector<test::RealMap> maps = test::realMapsIn(argv[1]);
    const std::int64_t plays = parseInteger(argv[3]).value_or(0);
    const auto level = static_cast<double>(parseInteger(argv[4]).value_or(0));
    if (maps.empty() || plays <= 0 || level <= 0) return 2;
    const DataFolder data{argv[2], test::portablePlatform()};
    test::Dice dice(1);
    test::SimulatedPlayer player(1, level);
    player.habit = [](Pattern pattern, double, int lane) {
        return pattern == Pattern::Jumpstream && lane < 2 ? 9 : 0;
    };
    constexpr PerPattern<double> kTalents{1.1, 1, 0.95, 0.7, 0.95, 1, 1.05};
    const std::int64_t date = std::int64_t{std::time(nullptr)} * 1000;
    for (std::int64_t left = plays - 1; left >= 0; --left) {
        const double able = level * (1 - 0.3 * static_cast<double>(left) / static_cast<double>(plays));
        for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern)
            player.strength[pattern] = able * kTalents[pattern];
        const double aim = able * dice.between(0.75, 1.1);
        const test::RealMap* chosen = &maps[dice.below(maps.size())];
        for (int tries = 0; tries < 50 && std::abs(aim / chosen->patterns.rating - 1.1) > 0.3; ++tries)
            chosen = &maps[dice.below(maps.size())];
        const auto steps = static_cast<int>(std::lround((aim / chosen->patterns.rating - 1) * 20));
        Replay play = player.play(chosen->map, {.rate = Rate{}.stepped(steps)});
        const std::int64_t sittingsAgo = left / 5;
        play.summary.playedAt =
            date - std::llround(std::pow(sittingsAgo, 1.1)) * 86'400'000 - left % 5 * 200'000;

        if (!savePlay(data, unsavedPlay(data, play))) return 1;
    }
    return 0;
}
