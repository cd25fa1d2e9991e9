#include "coach/report.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <unordered_map>

#include "base/text.h"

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

std::string habitWords(const Habit& habit, const std::string& amount) {
    const PlayPart& part = habit.part;
    std::string words =
        (part.hand ? "Your " + std::string(handName(*part.hand)) + " hand is " : "You are ") + amount;
    if (!part.pattern) return words + (habit.ms > 0 ? "behind" : "ahead of") + " the other";
    return words.append(habit.ms > 0 ? "late in " : "early in ").append(patternName(*part.pattern));
}

}  // namespace

CoachReport reportOn(std::vector<SharedPlay> plays, std::int64_t now) {
    std::ranges::sort(plays, {},
                      [](const SharedPlay& play) { return std::pair(play->summary.playedAt, play->id); });
    CoachReport report;
    for (const SharedPlay& play : plays) report.playsWithoutMap += play->version == 0 ? 1 : 0;
    report.skills = measureSkills(plays, now);
    report.weakness = findWeakness(plays, report.skills.level.value_or(0));
    if (report.weakness) report.skills.of[patternIndex(report.weakness->pattern)].atLeast = false;
    report.habit = findHabit(plays);
    report.bests = findRecentBests(plays);
    report.plays = std::move(plays);
    return report;
}

std::int64_t dateNow() {
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(sinceEpoch).count();
}

std::string weaknessSentence(const Weakness& weakness) {
    return "You score " + formatFixed(weakness.accuracy, 1) + "% in it, and " +
           formatFixed(weakness.othersAccuracy, 1) + "% in other patterns of the same rating.";
}

std::string habitSentence(const Habit& habit) {
    std::string sentence = habitWords(habit, formatFixed(std::abs(habit.ms), 0) + " ms ");
    if (habit.part.aboveBpm) sentence += " above " + std::to_string(*habit.part.aboveBpm) + " BPM";
    return sentence + '.';
}

std::string headlineOf(const CoachReport& report) {
    if (report.weakness) return "You lose most in " + std::string(patternName(report.weakness->pattern));
    return report.habit ? habitWords(*report.habit, "") : "";
}

}  // namespace koolkey
