#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "cues.h"
#include "maker/listening/best.h"

namespace koolkey::charting {
namespace {

// Fainter cues say nothing about what the music does.
constexpr float kTellingSalience = 0.35F;

// What a measure's music does. The first four are shares of its time.
struct Manner {
    double running = 0;
    double repeating = 0;
    double singing = 0;
    double pounding = 0;
    double loudness = 0;

    void add(const Manner& other, double share) {
        running += share * other.running;
        repeating += share * other.repeating;
        singing += share * other.singing;
        pounding += share * other.pounding;
        loudness += share * other.loudness;
    }
};

std::vector<Manner> mannersOf(const CueSheet& sheet) {
    constexpr Millis kSlowestPoundMs = 260;
    constexpr Millis kSlowestRepeatMs = 400;
    constexpr float kHardAttack = 0.45F;
    constexpr float kLongToneMs = 300;
    std::vector<Manner> manners(sheet.measures.size());
    const ChartCue* last = nullptr;
    for (const ChartCue& cue : sheet.cues) {
        if (cue.salience < kTellingSalience) continue;
        if (const ChartCue* before = std::exchange(last, &cue)) {
            const Millis gap = cue.time - before->time;
            const double share = std::min(gap / sheet.measures[before->measure].lengthMs, 0.5);
            Manner& manner = manners[before->measure];
            if (gap <= kQuickMs) {
                manner.running += share;
                continue;
            }
            if (gap < kSlowestRepeatMs && cue.sameness >= kSameSound) manner.repeating += share;
            // A ballad's sixteenths are as far apart as a dance's eighths, but they do not pound.
            if (gap < kSlowestPoundMs && gap > 0.3 * cue.beatMs &&
                std::min(cue.attack, before->attack) >= kHardAttack)
                manner.pounding += share;
            if (before->sustainMs >= kLongToneMs)
                manner.singing += share * std::min(1.0F, before->sustainMs / static_cast<float>(gap));
        }
    }
    for (std::size_t i = 0; i < manners.size(); ++i) manners[i].loudness = sheet.measures[i].loudness;
    return manners;
}

Manner meanManner(std::span<const Manner> manners) {
    Manner mean;
    for (const Manner& manner : manners) mean.add(manner, 1 / static_cast<double>(manners.size()));
    return mean;
}

// Measures how much the music changes where a measure begins.
double noveltyAt(std::span<const Manner> manners, std::size_t index) {
    constexpr std::size_t kReach = 2;
    if (index < kReach || index + kReach > manners.size()) return 0;
    const Manner before = meanManner(manners.subspan(index - kReach, kReach));
    const Manner after = meanManner(manners.subspan(index, kReach));
    return 3 * std::abs(after.loudness - before.loudness) + std::abs(after.running - before.running) +
           std::abs(after.pounding - before.pounding);
}

// Phrases last four bars. Their count begins anew where the music keeps changing at another bar of the four.
void markPhrases(std::span<const Manner> manners, CueSheet& sheet) {
    constexpr std::size_t kBars = 4;
    constexpr double kRecountCost = 1;
    std::vector<double> openings(manners.size());
    for (std::size_t i = 0; i < manners.size(); ++i) openings[i] = noveltyAt(manners, i);
    // A cymbal or a hard chord opens a phrase.
    for (const ChartCue& cue : sheet.cues) {
        if (cue.tick == 0) openings[cue.measure] += 0.5 * cue.attack;
    }
    const std::vector<std::size_t> counts =
        listening::bestPath<kBars>(manners.size(), kRecountCost, [&](std::size_t i, std::size_t count) {
            const auto at = [&](std::size_t k) { return openings[std::min(k, openings.size() - 1)]; };
            return i % kBars == count ? openings[i] - (at(i - 1) + at(i + 1)) / 2 : 0;
        });
    std::size_t last = 0;
    for (std::size_t i = 0; i < manners.size(); ++i) {
        sheet.measures[i].opensPhrase = i == 0 || (i % kBars == counts[i] && i >= last + 2);
        if (sheet.measures[i].opensPhrase) last = i;
    }
}

// The music has a mood if it scores over 1.
double scoreOfMood(Mood mood, const Manner& manner, double leastSinging) {
    switch (mood) {
        case Mood::Running: return manner.running / 0.22;
        case Mood::Repeating: return manner.repeating / 0.3;
        case Mood::Singing: return (manner.singing - manner.pounding / 4) / leastSinging;
        case Mood::Pounding: return manner.pounding / 0.37;
        case Mood::Plain: break;
    }
    return 1;
}

void findMoods(std::span<const Manner> heard, std::vector<Measure>& measures) {
    constexpr std::size_t kMoods = 5;
    // A mood should outlast a phrase, or the player never settles into it.
    constexpr double kChangeCost = 0.12;
    std::vector<Manner> sums(measures.size());
    std::vector<double> counts(measures.size());
    for (const Measure& measure : measures) ++counts[measure.group];
    for (std::size_t i = 0; i < measures.size(); ++i)
        sums[measures[i].group].add(heard[i], 1 / counts[measures[i].group]);

    std::vector<std::vector<Manner>> phrases;
    for (const Measure& measure : measures) {
        if (measure.opensPhrase) phrases.emplace_back();
        phrases.back().push_back(sums[measure.group]);
    }
    // Where something rings throughout, only the longest tones stand out.
    const double leastSinging = std::clamp(1.1 * meanManner(heard).singing, 0.5, 0.75);
    const std::vector<std::size_t> moods =
        listening::bestPath<kMoods>(phrases.size(), kChangeCost, [&](std::size_t phrase, std::size_t mood) {
            return scoreOfMood(static_cast<Mood>(mood), meanManner(phrases[phrase]), leastSinging);
        });
    std::size_t opened = 0;
    for (Measure& measure : measures) {
        if (measure.opensPhrase) ++opened;
        measure.mood = static_cast<Mood>(moods[opened - 1]);
    }
}

// A roll is a run that stands out: most of the song is slower.
void markRolls(std::vector<ChartCue>& cues) {
    constexpr std::size_t kLeastRows = 8;
    constexpr float kLeastSalience = 0.25F;
    constexpr double kMostShareOfSong = 0.25;
    std::vector<std::span<ChartCue>> runs;
    const auto gapAfter = [&](std::size_t i) { return cues[i + 1].time - cues[i].time; };
    for (std::size_t first = 0, last = 0; first + 1 < cues.size(); first = std::max(last, first + 1)) {
        last = first;
        while (last + 1 < cues.size() && gapAfter(last) <= kSlowestRollMs &&
               std::abs(gapAfter(last) - gapAfter(first)) <= 6 &&
               std::min(cues[last].salience, cues[last + 1].salience) >= kLeastSalience)
            ++last;
        if (last + 1 - first >= kLeastRows) runs.push_back(std::span(cues).subspan(first, last + 1 - first));
    }
    const auto gapOf = [](std::span<const ChartCue> run) { return run[1].time - run[0].time; };
    std::map<Millis, double> msByGap;
    for (const std::span<ChartCue> run : runs) msByGap[gapOf(run)] += run.back().time - run.front().time;
    for (const std::span<ChartCue> run : runs) {
        double asQuickMs = 0;
        for (const auto& [gap, ms] : msByGap) asQuickMs += gap <= gapOf(run) + 6 ? ms : 0;
        if (asQuickMs > kMostShareOfSong * (cues.back().time - cues.front().time)) continue;
        float salience = 0;
        for (const ChartCue& cue : run) salience += cue.salience / static_cast<float>(run.size());
        for (ChartCue& cue : run) {
            cue.rollSalience = salience;
            cue.rollGap = gapOf(run);
        }
    }
}

}  // namespace

void findPhrases(CueSheet& sheet) {
    if (sheet.cues.empty()) return;
    const std::vector<Manner> manners = mannersOf(sheet);
    markPhrases(manners, sheet);
    findMoods(manners, sheet.measures);
    markRolls(sheet.cues);
}

}  // namespace koolkey::charting
