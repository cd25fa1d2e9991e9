#include "coach/report.h"

#include <algorithm>
#include <unordered_map>

namespace koolkey {
namespace {

constexpr int kFewestToShowSkill = 50;
// From here on, more accuracy says nothing about harder charts.
constexpr double kEffortlessAccuracy = 96;
// What the maps' best showings must have above a skill, all together and as a share of it.
constexpr double kSkillSurplus = 0.1;
// A pattern has been tried if it was played at this share of the player's level.
constexpr double kTriedShare = 0.8;
constexpr std::size_t kMostCoursePoints = 48;
constexpr std::int64_t kSkillDayMs = 86'400'000;

// What one play shows of one pattern.
struct Showing {
    std::int64_t date = 0;
    std::size_t map = 0;  // Counted from 0.
    double skill = 0;
    double rating = 0;  // Of the hardest notes that were played, and their accuracy.
    double accuracy = 0;
};

// Less than players really have on either side of kSkillAccuracy, so that a skill's figure comes from plays
// near it. Mashing scores about 50%.
double shareOfRatingShown(double accuracy) {
    constexpr std::pair<double, double> kCurve[] = {
        {50, 0}, {70, 0.7}, {kSkillAccuracy, 1}, {kEffortlessAccuracy, 1.12}};
    double share = 0;
    for (std::size_t i = 1; i < std::size(kCurve); ++i) {
        const double along = (accuracy - kCurve[i - 1].first) / (kCurve[i].first - kCurve[i - 1].first);
        share += std::clamp(along, 0.0, 1.0) * (kCurve[i].second - kCurve[i - 1].second);
    }
    return share;
}

// A play counts in full for two months, and then 1% less each month.
double freshnessAfter(std::int64_t ageMs) {
    const double months = static_cast<double>(ageMs) / (30 * kSkillDayMs);
    return std::clamp(1 - 0.01 * (months - 2), 0.7, 1.0);
}

// The best that the pattern's hardest notes show, however many of them are taken.
std::optional<Showing> showingOf(std::span<const Passage> hardestFirst, Pattern pattern) {
    std::optional<Showing> showing;
    int judged = 0;
    double ratings = 0;
    double points = 0;
    for (const Passage& passage : hardestFirst) {
        if (passage.pattern != pattern) continue;
        judged += passage.judged;
        ratings += static_cast<double>(passage.rating) * passage.judged;
        points += static_cast<double>(passage.accuracy) * passage.judged;
        if (judged < kFewestToShowSkill) continue;
        if (!showing) showing = Showing{.rating = ratings / judged, .accuracy = points / judged};
        showing->skill = std::max(showing->skill, ratings / judged * shareOfRatingShown(points / judged));
    }
    return showing;
}

// The figure above which the maps' best showings up to that date have kSkillSurplus of it in all.
double skillOn(std::int64_t date, std::span<const Showing> showings, std::size_t mapCount) {
    std::vector<double> best(mapCount);
    double highest = 0;
    for (const Showing& showing : showings) {
        if (showing.date > date) break;
        best[showing.map] = std::max(best[showing.map], showing.skill * freshnessAfter(date - showing.date));
        highest = std::max(highest, best[showing.map]);
    }
    std::erase_if(best, [highest](double each) { return each * (1 + kSkillSurplus) <= highest; });
    std::ranges::sort(best, std::ranges::greater{});
    double skill = 0;
    double sum = 0;
    for (std::size_t taken = 0; taken < best.size() && best[taken] > skill; ++taken) {
        sum += best[taken];
        skill = sum / (static_cast<double>(taken + 1) + kSkillSurplus);
    }
    return skill;
}

bool hasMetLimit(std::span<const Showing> showings, double level) {
    const double hardest = std::ranges::max(showings, {}, &Showing::rating).rating;
    return std::ranges::any_of(showings, [&](const Showing& showing) {
        const bool tried = showing.rating >= kTriedShare * std::max(level, hardest);
        return tried && showing.accuracy < kEffortlessAccuracy;
    });
}

std::vector<std::int64_t> courseDates(const std::vector<Showing>& showings) {
    std::vector<std::int64_t> dates;
    const std::size_t count = std::min(showings.size(), kMostCoursePoints);
    dates.reserve(count);
    for (std::size_t point = 0; point < count; ++point)
        dates.push_back(showings[point * (showings.size() - 1) / std::max<std::size_t>(count - 1, 1)].date);
    return dates;
}

}  // namespace

Skills measureSkills(PlaySpan plays, std::int64_t now) {
    PerPattern<std::vector<Showing>> showings;
    std::vector<Showing> ofBestPattern;
    std::unordered_map<std::uint64_t, std::size_t> maps;
    std::vector<Passage> passages;
    for (const SharedPlay& play : plays) {
        // It ended at its worst moment, so what came before flatters the player.
        if (play->summary.failed) continue;
        passages = play->evidence.passages;
        std::ranges::sort(passages, std::ranges::greater{}, &Passage::rating);
        std::optional<Showing> best;
        for (const Pattern pattern : kPatterns) {
            std::optional<Showing> showing = showingOf(passages, pattern);
            if (!showing || showing->skill <= 0) continue;
            showing->date = std::min(play->summary.playedAt, now);
            showing->map = maps.try_emplace(play->summary.map.value, maps.size()).first->second;
            showings[patternIndex(pattern)].push_back(*showing);
            if (!best || showing->skill > best->skill) best = showing;
        }
        if (best) ofBestPattern.push_back(*best);
    }

    Skills skills;
    if (ofBestPattern.empty()) return skills;
    skills.dates = courseDates(ofBestPattern);
    const std::int64_t latest = skills.dates.back();
    skills.level = skillOn(latest, ofBestPattern, maps.size());
    for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern) {
        const std::vector<Showing>& shown = showings[pattern];
        if (shown.empty()) continue;
        Skill& skill = skills.of[pattern];
        skill.rating = skillOn(latest, shown, maps.size());
        skill.atLeast = !hasMetLimit(shown, *skills.level);
        skill.plays = static_cast<int>(shown.size());
        for (const std::int64_t date : skills.dates)
            skill.course.push_back(static_cast<float>(skillOn(date, shown, maps.size())));
        const double weekBefore = skillOn(latest - 7 * kSkillDayMs, shown, maps.size());
        skill.change = weekBefore > 0 ? *skill.rating - weekBefore : 0;
    }
    return skills;
}

}  // namespace koolkey
