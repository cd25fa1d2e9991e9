#pragma once

#include <functional>

#include "coach/made_up_charts.h"
#include "play/performance.h"
#include "plays/play.h"

namespace koolkey::test {

constexpr std::int64_t kFirstSimulatedPlay = 1'780'000'000'000;

// Presses keys as a person might. Its spread and its lapses grow with how hard a phrase is for it. That
// depends on the day, the play, its luck with that map and how tired it is; its errors drift, chords share
// theirs, and now and then it falls apart for a moment.
class SimulatedPlayer {
public:
    PerPattern<double> strength{};  // The effort at which its spread has grown by half or so.
    double calmSpreadMs = 0;
    double steepness = 0;
    // Added to a press's time.
    std::function<double(Pattern, double effort, int lane)> habit = [](Pattern, double, int) { return 0.0; };

    SimulatedPlayer(std::uint64_t seed, double level) : seed_(seed), dice_(seed) {
        // Nobody is quite even.
        for (double& each : strength) each = level * std::exp(0.03 * dice_.normal());
        calmSpreadMs = dice_.between(9, 16);
        steepness = dice_.between(2, 4);
    }

    // Six plays make a day.
    Replay play(const MadeUpMap& map, const Mods& mods = {}) {
        if (plays_ % 6 == 0) {
            dayForm_ = std::exp(0.06 * dice_.normal());
            dayOffsetMs_ = 4 * dice_.normal();
        }
        const Chart played = applyMods(map.chart, mods);
        Replay replay = recordPlay(map.key, performEdges(played, mods, edgesOf(map, played, mods.rate)));
        replay.summary.playedAt = kFirstSimulatedPlay + plays_ / 6 * 86'400'000 + plays_ % 6 * 240'000;
        ++plays_;
        return replay;
    }

private:
    struct Stroke {
        Note note;
        int lane = 0;
    };

    std::vector<LaneEdge> edgesOf(const MadeUpMap& map, const Chart& played, Rate rate) {
        std::vector<Stroke> strokes;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            for (const Note& note : played.timing[lane]) strokes.push_back({note, lane});
        }
        std::ranges::stable_sort(strokes, {}, [](const Stroke& stroke) { return stroke.note.start; });

        // The same each time that this player meets this map.
        Dice luck(seed_ ^ map.key.value);
        const double form = dayForm_ * std::exp(0.04 * dice_.normal() + 0.06 * luck.normal());
        const double offset = dayOffsetMs_ + 3 * luck.normal();
        PerPattern<double> patternLuck{};
        for (double& each : patternLuck) each = std::exp(0.06 * luck.normal());

        std::vector<LaneEdge> edges;
        PerLane<Millis> freeAt{-1000, -1000, -1000, -1000};
        std::size_t phrase = 0;
        double drift = 0;
        double rowError = 0;
        Millis row = -1;
        Millis lostUntil = -1;
        for (const auto& [note, lane] : strokes) {
            while (phrase + 1 < map.phrases.size() &&
                   rate.realTime(map.phrases[phrase + 1].from) <= note.start)
                ++phrase;
            const Pattern pattern = map.phrases[phrase].pattern;
            const double effort = map.phrases[phrase].effort * rate.factor();
            const double tiredness = 1 + note.start / 4e6;
            const double able = strength[patternIndex(pattern)] * form * patternLuck[patternIndex(pattern)];
            const double strain = std::min(std::pow(effort * tiredness / able, steepness), 8.0);
            if (std::exchange(row, note.start) != note.start) {
                drift = 0.9 * drift + 0.436 * dice_.normal();
                rowError = dice_.normal();
                if (dice_.share() < 0.002 * strain) lostUntil = note.start + 800;
            }
            const bool lost = note.start < lostUntil;
            if (dice_.share() < (lost ? 0.25 : 0.001 + 0.004 * strain * strain)) continue;
            const double spread = (calmSpreadMs + 6 * strain) * (lost ? 2.5 : 1);
            const double error = offset + habit(pattern, effort, lane) +
                                 spread * (0.5 * drift + 0.6 * rowError + 0.62 * dice_.normal());
            const Millis down = std::max(note.start + static_cast<Millis>(std::lround(error)), freeAt[lane]);
            const Millis up =
                note.hold
                    ? note.end + static_cast<Millis>(std::lround(offset + 1.5 * spread * dice_.normal()))
                    : down + 35;
            freeAt[lane] = std::max(up, down + 10) + 5;
            edges.push_back({down, lane, true});
            edges.push_back({freeAt[lane] - 5, lane, false});
        }
        std::ranges::stable_sort(edges, {}, &LaneEdge::time);
        return edges;
    }

    std::uint64_t seed_;
    Dice dice_;
    std::int64_t plays_ = 0;
    double dayForm_ = 1;
    double dayOffsetMs_ = 0;
};

// As the ledger would keep it.
inline SharedPlay studied(const MadeUpMap& map, const Replay& replay) {
    const JudgedPlay judged = judgeRecordedPlay(map.chart, replay.summary.mods, replay.edges);
    return std::make_shared<const Play>(Play{static_cast<std::uint64_t>(replay.summary.playedAt),
                                             replay.summary, 1, gatherEvidence(judged.performance)});
}

// Plays of maps from 0.7 to 1.1 of the level, with each main pattern as likely. One in five is a retry.
inline std::vector<SharedPlay> simulatedPlays(SimulatedPlayer& player, Dice& dice, double level, int count,
                                              int phrases) {
    std::vector<SharedPlay> plays;
    MadeUpMap map;
    for (int play = 0; play < count; ++play) {
        if (play == 0 || dice.share() > 0.2) {
            const Pattern main = dice.pattern();
            const double effort = level * dice.between(0.7, 1.1);
            map = mixedMap(dice, main, effort, phrases, "Song " + std::to_string(play));
        }
        plays.push_back(studied(map, player.play(map)));
    }
    return plays;
}

}  // namespace koolkey::test
