#pragma once

#include "coach/report.h"
#include "coach/simulated_player.h"
#include "support/harness.h"

namespace koolkey::test {

// Plays that are written down as their evidence, a minute apart.
struct History {
    std::vector<SharedPlay> plays;
    std::int64_t date = kFirstSimulatedPlay;

    // Of a new map, unless one is given.
    Play& add(std::vector<Passage> passages, std::uint64_t map = 0) {
        auto play = std::make_shared<Play>();
        play->id = plays.size() + 1;
        play->summary.map = {map != 0 ? map : 1000 + play->id};
        play->summary.playedAt = date += 60'000;
        const auto points = static_cast<int>(passages.front().accuracy);
        play->summary.score.counts = {points, 0, 0, 0, 100 - points};
        play->version = 1;
        play->evidence = {passages.front().rating, passages.front().pattern, std::move(passages)};
        plays.push_back(play);
        return *play;
    }
    Play& add(Pattern pattern, float rating, float accuracy, std::uint64_t map = 0) {
        return add({{pattern, rating, 150, 500, accuracy}}, map);
    }

    CoachReport report() const { return reportOn(plays); }
    Skill skill(Pattern pattern) const { return measureSkills(plays).of[patternIndex(pattern)]; }
};

}  // namespace koolkey::test
