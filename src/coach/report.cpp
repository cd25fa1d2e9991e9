#include "coach/report.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/text.h"
#include "play/finding.h"

namespace koolkey {
namespace {

std::vector<RecentBest> findRecentBests(PlaySpan plays) {
    constexpr std::size_t kMostRecentBests = 50;
    std::vector<RecentBest> found;
    std::unordered_map<std::uint64_t, std::vector<const PlaySummary*>> bestsOfMap;
    float hardest = 0;
    for (const SharedPlay& play : plays) {
        const PlaySummary& summary = play->summary;
        if (summary.failed) continue;
        RecentBest best{.play = play};
        std::vector<const PlaySummary*>& bests = bestsOfMap[summary.map.value];
        const auto before = std::ranges::find_if(
            bests, [&](const PlaySummary* each) { return isSameChallenge(each->mods, summary.mods); });
        // A play from osu! is never a personal best.
        if (!summary.fromOsu && before == bests.end()) {
            bests.push_back(&summary);
        } else if (!summary.fromOsu && isBetterPlay(summary, **before)) {
            best.gain = summary.score.accuracy() - (*before)->score.accuracy();
            *before = &summary;
        }
        best.hardest = summary.score.accuracy() >= kSkillAccuracy && play->evidence.rating > hardest;
        if (best.hardest) hardest = play->evidence.rating;
        if (best.gain || best.hardest) found.push_back(std::move(best));
    }
    std::ranges::reverse(found);
    found.resize(std::min(found.size(), kMostRecentBests));
    return found;
}

}  // namespace

CoachReport reportOn(std::vector<SharedPlay> plays, std::int64_t now) {
    std::ranges::sort(plays, {},
                      [](const SharedPlay& play) { return std::pair(play->summary.playedAt, play->id); });
    CoachReport report;
    for (const SharedPlay& play : plays) report.playsWithoutMap += play->version == 0 ? 1 : 0;
    report.skills = measureSkills(plays, now);
    report.weakness = findWeakness(plays, report.skills.best());
    if (report.weakness) report.skills.of[patternIndex(report.weakness->pattern)].atLeast = false;
    report.habit = findHabit(plays);
    report.forecast = Forecast::from(plays);
    report.bests = findRecentBests(plays);
    report.plays = std::move(plays);
    return report;
}

std::optional<Pattern> CoachReport::patternToWorkOn() const {
    if (weakness) return weakness->pattern;
    if (habitPattern()) return habitPattern();
    std::vector<Pattern> known(kPatterns.begin(), kPatterns.end());
    const auto skillIn = [this](Pattern pattern) -> const Skill& { return skills.of[patternIndex(pattern)]; };
    std::erase_if(known, [&](Pattern each) { return !skillIn(each).rating || skillIn(each).atLeast; });
    if (known.size() < 2) return std::nullopt;
    return std::ranges::min(known, {}, [&](Pattern each) { return *skillIn(each).rating; });
}

Message weaknessSentence(const Weakness& weakness) {
    return msg("profile.weakness", patternWord(weakness.pattern), formatFixed(weakness.accuracy, 1),
               formatFixed(weakness.othersAccuracy, 1));
}

Message habitSentence(const Habit& habit) {
    const bool late = habit.ms > 0;
    if (habit.part.pattern)
        return faultSentence(habit.part, late ? Finding::Fault::Late : Finding::Fault::Early, habit.ms);
    const long ms = std::lround(std::abs(habit.ms));
    if (habit.part.hand == Hand::Left) return msg(late ? "habit.left_behind" : "habit.left_ahead", ms);
    return msg(late ? "habit.right_behind" : "habit.right_ahead", ms);
}

Message fallSentence(const Fall& fall) {
    constexpr std::array kLines{"profile.fall.old_plays", "profile.fall.new_pattern",
                                "profile.fall.removed_plays", "profile.fall.changed_plays"};
    return msg(kLines[static_cast<std::size_t>(fall.cause)], formatFixed(fall.from, 1),
               patternWord(fall.pattern));
}

}  // namespace koolkey
