#include "coach/report.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace koolkey {
namespace {

constexpr int kFewestToShowSkill = 50;
// A play this good has not found the player's limit.
constexpr double kEffortlessAccuracy = 96;
// What the maps' best showings must have above a skill, all together and as a share of it.
constexpr double kSkillSurplus = 0.05;
// A pattern has been tried if it was played at this share of the player's best skill.
constexpr double kTriedShare = 0.8;
// Less than this is a limit at any rating.
constexpr double kStrugglingAccuracy = 85;
// A fall is explained for so many plays.
constexpr std::size_t kPlaysOfFall = 20;
constexpr std::size_t kMostHistoryPoints = 48;
constexpr std::int64_t kSkillDayMs = 86'400'000;

// What one play shows of one pattern.
struct Showing {
    std::size_t play = 0;  // It is counted among the plays that show anything.
    std::int64_t date = 0;
    std::size_t map = 0;  // Counted from 0.
    double skill = 0;
    double rating = 0;  // Of the hardest notes that were played, and their accuracy.
    double accuracy = 0;
    bool retests =
        false;  // The map was mainly of this pattern, and not effortless. Only such a play ages others.
};

// Less than players really have on either side of kSkillAccuracy, so that a skill's figure comes from plays
// near it. Mashing scores about 50%.
double shareOfRatingShown(double accuracy) {
    constexpr std::pair<double, double> kCurve[] = {
        {50, 0}, {70, 0.7}, {kSkillAccuracy, 1}, {kEffortlessAccuracy, 1.12}, {100, 1.3}};
    double share = 0;
    for (std::size_t i = 1; i < std::size(kCurve); ++i) {
        const double along = (accuracy - kCurve[i - 1].first) / (kCurve[i].first - kCurve[i - 1].first);
        share += std::clamp(along, 0.0, 1.0) * (kCurve[i].second - kCurve[i - 1].second);
    }
    return share;
}

// Even a poor play shows this much. It does not grow with the map, so mashing a hard one gains nothing.
double leastShown(double rating, double accuracy) {
    constexpr double kFirstDayRating = 2;
    return std::min(rating, kFirstDayRating) * std::clamp(accuracy, 10.0, 70.0) / 100;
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

PerPattern<std::optional<Showing>> showingsOf(const Play& play) {
    PerPattern<std::optional<Showing>> showings;
    std::vector<Passage> passages = play.evidence.passages;
    std::ranges::sort(passages, std::ranges::greater{}, &Passage::rating);
    for (const Pattern pattern : kPatterns) showings[patternIndex(pattern)] = showingOf(passages, pattern);

    // The map's rating is what the player saw, so the whole play speaks for its main pattern too.
    const double rating = play.evidence.rating;
    const double accuracy = play.accuracyWithoutStalls();
    std::optional<Showing>& main = showings[patternIndex(play.evidence.main)];
    if (!main || accuracy >= kEffortlessAccuracy) {
        if (!main) main = Showing{.rating = rating, .accuracy = accuracy};
        if (play.isWhollyStudied())
            main->skill = std::max(main->skill, rating * shareOfRatingShown(accuracy));
    }
    main->retests = main->accuracy < kEffortlessAccuracy && accuracy < kEffortlessAccuracy;
    for (std::optional<Showing>& showing : showings) {
        if (!showing) continue;
        // A failed play ended at its worst moment, so what came before flatters the player.
        if (play.summary.failed) *showing = {.rating = showing->rating, .accuracy = std::min(accuracy, 70.0)};
        showing->skill = std::max(showing->skill, leastShown(showing->rating, showing->accuracy));
    }
    return showings;
}

// The figure above which the maps' best showings, in the first so many plays, have kSkillSurplus of it in
// all.
double skillAfter(std::size_t plays, std::span<const Showing> showings, std::size_t mapCount) {
    showings = {showings.begin(), std::ranges::lower_bound(showings, plays, {}, &Showing::play)};
    std::int64_t retested = 0;
    for (const Showing& showing : showings) retested = showing.retests ? showing.date : retested;
    std::vector<double> best(mapCount);
    double highest = 0;
    for (const Showing& showing : showings) {
        best[showing.map] =
            std::max(best[showing.map], showing.skill * freshnessAfter(retested - showing.date));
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

bool hasMetLimit(std::span<const Showing> showings, double best) {
    const double hardest = std::ranges::max(showings, {}, &Showing::rating).rating;
    return std::ranges::any_of(showings, [&](const Showing& showing) {
        const double limit = showing.rating >= kTriedShare * best ? kEffortlessAccuracy : kStrugglingAccuracy;
        return showing.rating >= kTriedShare * hardest && showing.accuracy < limit;
    });
}

// A pattern that is not shown has 0.
using SkillFigures = PerPattern<double>;

double levelOf(const SkillFigures& figures) {
    const auto shown = std::ranges::count_if(figures, [](double each) { return each > 0; });
    return shown == 0 ? 0 : std::accumulate(figures.begin(), figures.end(), 0.0) / static_cast<double>(shown);
}

bool hasFallen(double before, double after) {
    return after < before - 1e-9;
}

// `recent` has the figures after each of the latest plays. The latest fall that is not made up for is told.
void findFalls(std::span<const SkillFigures> recent, Skills& skills) {
    for (std::size_t i = 1; i < recent.size(); ++i) {
        const SkillFigures& before = recent[i - 1];
        const SkillFigures& after = recent[i];
        const double level = levelOf(before);
        const bool levelFell = hasFallen(level, levelOf(after)) && hasFallen(level, *skills.level);
        double mostLost = 0;
        for (const Pattern pattern : kPatterns) {
            const std::size_t at = patternIndex(pattern);
            if (hasFallen(before[at], after[at]) && hasFallen(before[at], recent.back()[at]))
                skills.of[at].fall = {before[at], Fall::Cause::OldPlays, pattern};
            const bool joined = before[at] <= 0 && after[at] > 0;
            const double lost = (joined ? level : before[at]) - after[at];
            if (!levelFell || lost <= mostLost) continue;
            mostLost = lost;
            skills.fall = {level, joined ? Fall::Cause::NewPattern : Fall::Cause::OldPlays, pattern};
        }
    }
}

}  // namespace

double Skills::best() const {
    return std::ranges::max(of, {}, &Skill::rating).rating.value_or(0);
}

std::optional<double> Skills::likely(Pattern pattern) const {
    constexpr double kUntriedShare = 0.9;
    const Skill& skill = of[patternIndex(pattern)];
    if (!level || (skill.rating && !skill.atLeast)) return skill.rating;
    return std::max(skill.rating.value_or(0), kUntriedShare * *level);
}

Skills measureSkills(PlaySpan plays, std::int64_t now) {
    PerPattern<std::vector<Showing>> showings;
    std::vector<std::int64_t> dates;
    std::unordered_map<MapKey, std::size_t> maps;
    for (const SharedPlay& play : plays) {
        if (play->evidence.passages.empty()) continue;
        dates.push_back(std::min(play->summary.playedAt, now));
        const std::size_t map = maps.try_emplace(play->summary.map, maps.size()).first->second;
        const PerPattern<std::optional<Showing>> ofPlay = showingsOf(*play);
        for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern) {
            if (!ofPlay[pattern] || ofPlay[pattern]->skill <= 0) continue;
            Showing& showing = showings[pattern].emplace_back(*ofPlay[pattern]);
            showing.play = dates.size() - 1;
            showing.date = dates.back();
            showing.map = map;
        }
    }
    const auto figuresAfter = [&](std::size_t count) {
        SkillFigures figures{};
        for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern)
            figures[pattern] = skillAfter(count, showings[pattern], maps.size());
        return figures;
    };
    std::vector<SkillFigures> recent;
    for (std::size_t count = dates.size() - std::min(dates.size(), kPlaysOfFall); count <= dates.size();
         ++count)
        recent.push_back(figuresAfter(count));
    const SkillFigures& latest = recent.back();

    Skills skills;
    if (levelOf(latest) <= 0) return skills;
    skills.level = levelOf(latest);
    const auto lastWeek = std::ranges::upper_bound(dates, dates.back() - 7 * kSkillDayMs);
    const SkillFigures weekBefore = figuresAfter(static_cast<std::size_t>(lastWeek - dates.begin()));
    for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern) {
        if (showings[pattern].empty()) continue;
        Skill& skill = skills.of[pattern];
        skill.rating = latest[pattern];
        skill.atLeast = !hasMetLimit(showings[pattern], std::ranges::max(latest));
        skill.plays = static_cast<int>(showings[pattern].size());
        skill.change = weekBefore[pattern] > 0 ? latest[pattern] - weekBefore[pattern] : 0;
    }
    const std::size_t points = std::min(dates.size(), kMostHistoryPoints);
    for (std::size_t point = 0; point < points; ++point) {
        const std::size_t play = point * (dates.size() - 1) / std::max<std::size_t>(points - 1, 1);
        skills.dates.push_back(dates[play]);
        const SkillFigures figures = figuresAfter(play + 1);
        for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern)
            skills.of[pattern].history.push_back(static_cast<float>(figures[pattern]));
    }
    findFalls(recent, skills);
    return skills;
}

void explainFalls(const Skills& before, std::size_t playsBefore, Skills& after, std::size_t playsAfter) {
    const bool removed = playsAfter < playsBefore;
    const auto explain = [&](std::optional<double> from, const std::optional<Fall>& earlier,
                             std::optional<double> to, std::optional<Fall>& fall) {
        if (!from || !to) return;
        if (hasFallen(*from, *to) && (removed || !fall))
            fall = {*from, removed ? Fall::Cause::RemovedPlays : Fall::Cause::ChangedPlays};
        // A report is also made when nothing that it goes by has changed.
        if (from == to && playsAfter == playsBefore) fall = earlier;
    };
    explain(before.level, before.fall, after.level, after.fall);
    for (std::size_t i = 0; i < kPatternCount; ++i)
        explain(before.of[i].rating, before.of[i].fall, after.of[i].rating, after.of[i].fall);
}

}  // namespace koolkey
