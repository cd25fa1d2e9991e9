// measure_findings PLAYS MAP...
// Lets simulated players play each map so many times, and prints how often a finding comes, and is right.
#include <cstdio>

#include "base/text.h"
#include "chart/loaded_map.h"
#include "play/habit_player.h"
#include "support/standard_files.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

struct FindingTrial {
    const char* name;
    PlayerHabits habits;
    PlantedWeakness weakness = {};
    bool inPattern = false;
    int plays = 0;
    int named = 0;
    int right = 0;
};

// The second commonest, if it has enough of the notes to tell by.
std::optional<Pattern> patternToWeaken(const ChartPatterns& patterns) {
    PerPattern<Pattern> order = kPatterns;
    std::ranges::stable_sort(order, std::greater(),
                             [&](Pattern each) { return patterns.share[patternIndex(each)]; });
    return patterns.share[patternIndex(order[1])] >= 0.15 ? std::optional(order[1]) : std::nullopt;
}

void runFindingTrial(FindingTrial& trial, const Chart& chart, const ChartPatterns& patterns) {
    PlantedWeakness weakness = trial.weakness;
    if (trial.inPattern) weakness.part.pattern = patternToWeaken(patterns);
    if (trial.inPattern && !weakness.part.pattern) return;
    const auto seed = static_cast<unsigned>(++trial.plays);
    const std::vector<Finding> findings =
        findWeaknesses(playWithHabits(chart, patterns, seed, trial.habits, weakness));
    if (findings.empty()) return;
    ++trial.named;
    const PlayPart& found = findings.front().part;
    if (found.pattern == weakness.part.pattern && found.hand == weakness.part.hand) ++trial.right;
}

}  // namespace

int main(int count, char** arguments) {
    if (count < 3) return 2;
    std::vector<FindingTrial> trials{
        {"none: independent errors", {0, 15, 0, 0, 8000, 0, 0}},
        {"none: the usual player", {}},
        {"none: 12 ms late throughout", {.offset = 12}},
        {"none: strong, quick drift", {.drift = 12, .driftMs = 2000, .focus = 0.4}},
        {"none: strong, slow drift", {.drift = 12, .driftMs = 40'000, .focus = 0.4}},
        {"none: six stumbles a minute", {.stumblesAMinute = 6}},
        {"left hand 9 ms late", {}, {{.hand = Hand::Left}, 9}},
        {"a pattern 15 ms late", {}, {.lateMs = 15}, true},
        {"a pattern twice as spread", {}, {.spreadFactor = 2}, true},
        {"a pattern 10% missed", {}, {.missShare = 0.1}, true},
        {"left hand 15 ms late in a pattern", {}, {{.hand = Hand::Left}, 15}, true},
    };
    for (int index = 2; index < count; ++index) {
        const Result<SharedMap> map = loadMap(chartAtPath(standardFiles(), pathFromUtf8(arguments[index])));
        if (!map) continue;
        const ChartPatterns patterns = findPatterns((*map)->chart);
        for (auto plays = parseInteger(arguments[1]).value_or(1); plays > 0; --plays) {
            for (FindingTrial& trial : trials) runFindingTrial(trial, (*map)->chart, patterns);
        }
    }
    for (const FindingTrial& trial : trials) {
        const double each = 100.0 / std::max(trial.plays, 1);
        std::printf("%-36s %5d plays, a finding in %5.1f%%, the planted one in %5.1f%%\n", trial.name,
                    trial.plays, trial.named * each, trial.right * each);
    }
    return 0;
}
