#include "play/standing.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace koolkey {
namespace {

// An accuracy that is exactly on a bound may come out of its sum just below it.
constexpr double kAccuracySlack = 1e-8;

struct GradeStep {
    double least = 0;
    std::string_view name;
    Grade tier = Grade::D;
};

// Quaver has all of these. osu! has those from S down.
constexpr GradeStep kQuaverGrades[] = {{100, "X", Grade::SS}, {99, "SS", Grade::SS}, {95, "S", Grade::S},
                                       {90, "A", Grade::A},   {80, "B", Grade::B},   {70, "C", Grade::C}};
constexpr GradeStep kEtternaGrades[] = {{99.9935, "AAAAA", Grade::SS},
                                        {99.955, "AAAA", Grade::SS},
                                        {99.7, "AAA", Grade::SS},
                                        {93, "AA", Grade::S},
                                        {80, "A", Grade::A},
                                        {70, "B", Grade::B},
                                        {60, "C", Grade::C}};

GradeStep gradeOf(AccuracyRules rules, const RulesetScore& score) {
    std::span<const GradeStep> steps = kQuaverGrades;
    if (rules == AccuracyRules::Etterna) {
        steps = kEtternaGrades;
    } else if (rules != AccuracyRules::Quaver) {
        if (score.counts[0].count + score.counts[1].count == score.judged) return {100, "SS", Grade::SS};
        steps = steps.subspan(2);
    }
    for (const GradeStep& step : steps) {
        if (score.accuracy + kAccuracySlack >= step.least) return step;
    }
    return {0, "D", Grade::D};
}

double shownHundredths(double accuracy) {
    return std::floor((accuracy + kAccuracySlack) * 100);
}

}  // namespace

std::string_view rulesName(AccuracyRules rules) {
    constexpr std::array<std::string_view, 5> kNames{"Koolkey", "osu! stable", "osu!lazer", "Quaver",
                                                     "Etterna"};
    return kNames[static_cast<std::size_t>(rules)];
}

Standing standingOf(const Score& score) {
    return {AccuracyRules::Koolkey, score.accuracy(), score.judged(), gradeName(score.grade()),
            score.grade()};
}

Standing standingOf(AccuracyRules rules, const RulesetScore& score) {
    const GradeStep grade = gradeOf(rules, score);
    return {rules, score.accuracy, score.judged, grade.name, grade.tier};
}

Standing finalStanding(AccuracyRules rules, const Chart& map, const Performance& performance,
                       const OsuPlay* osu) {
    if (rules == AccuracyRules::Koolkey) return standingOf(performance.score());
    return standingOf(rules, RulesetJudge(rules, map, performance, osu).finish(performance));
}

std::string accuracyText(double accuracy) {
    return formatFixed(shownHundredths(accuracy) / 100, 2) + '%';
}

double accuracyLead(double accuracy, double other) {
    return (shownHundredths(accuracy) - shownHundredths(other)) / 100;
}

std::string accuracyLeadText(double lead) {
    return (lead < 0 ? '-' : '+') + accuracyText(std::abs(lead));
}

Pace::Pace(AccuracyRules rules, const Chart& map, const Performance& rival, const OsuPlay* osu) {
    if (rules == AccuracyRules::Koolkey) {
        Score score;
        for (const Judgement& judgement : rival.judgements()) {
            score.add(judgement.verdict);
            accuracies_.push_back(score.accuracy());
        }
        return;
    }
    RulesetJudge judge(rules, map, rival, osu);
    const auto note = [this](const RulesetScore& score) {
        accuracies_.resize(static_cast<std::size_t>(score.judged), score.accuracy);
        if (!accuracies_.empty()) accuracies_.back() = score.accuracy;
    };
    for (const Judgement& judgement : rival.judgements()) note(judge.follow(rival, judgement.settledAt));
    note(judge.finish(rival));
}

std::optional<double> Pace::leadOf(const Standing& current) const {
    if (current.judged == 0 || current.judged > std::ssize(accuracies_)) return std::nullopt;
    return accuracyLead(current.accuracy, accuracies_[static_cast<std::size_t>(current.judged) - 1]);
}

}  // namespace koolkey
