#pragma once

#include <tuple>

#include "coach/simulated_player.h"

namespace koolkey::test {

// A second kind of player, who knows nothing of ratings or patterns. Each finger and hand needs a time
// between two presses, which grows as the hand tires. A press that cannot be on time is late, or is dropped.
class FingerPlayer {
public:
    FingerPlayer(std::uint64_t seed, double level) : dice_(seed) {
        for (double& gap : fingerGapMs_) gap = 1500 / level * std::exp(0.1 * dice_.normal());
        handGapMs_ = 750 / level * std::exp(0.1 * dice_.normal());
        spreadMs_ = dice_.between(10, 17);
    }

    Replay play(const MadeUpMap& map, const Mods& mods = {}) {
        const Chart played = applyMods(map.chart, mods);
        std::vector<std::tuple<Millis, int, Millis>> notes;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            for (const Note& note : played.timing[lane]) notes.emplace_back(note.start, lane, note.end);
        }
        std::ranges::sort(notes);
        const double form = std::exp(0.06 * dice_.normal());
        const double offset = 4 * dice_.normal();
        PerLane<double> pressed{-1e6, -1e6, -1e6, -1e6};
        PerLane<Millis> released{-9999, -9999, -9999, -9999};
        std::array<double, 2> handRow{-1e6, -1e6};
        std::array<double, 2> load{};
        std::vector<LaneEdge> edges;
        for (const auto& [start, lane, end] : notes) {
            const int hand = lane / 2;
            const double sinceRow = start - std::exchange(handRow[hand], start);
            load[hand] = load[hand] * std::exp(-sinceRow / 3000) + handGapMs_ / 3000;
            const double slowness = form * (0.8 + 0.6 * load[hand]);
            const double able = std::max(pressed[lane] + slowness * fingerGapMs_[lane],
                                         sinceRow > 30 ? pressed[lane ^ 1] + slowness * handGapMs_ : -1e6);
            const double spread = spreadMs_ * (0.8 + 2 * load[hand] * load[hand]);
            const double time = std::max(able, start + offset + spread * dice_.normal());
            if (time > start + 70) continue;
            pressed[lane] = time;
            const Millis down = std::max(static_cast<Millis>(time), released[lane] + 1);
            released[lane] =
                std::max(down + 20, end + static_cast<Millis>(end > start ? 2 * spread * dice_.normal() : 0));
            edges.push_back({down, lane, true});
            edges.push_back({released[lane], lane, false});
        }
        std::ranges::stable_sort(edges, {}, &LaneEdge::time);
        Replay replay = recordPlay(map.key, performEdges(played, mods, edges));
        replay.summary.playedAt = kFirstSimulatedPlay + 240'000 * plays_++;
        return replay;
    }

private:
    Dice dice_;
    PerLane<double> fingerGapMs_{};
    double handGapMs_ = 0;
    double spreadMs_ = 0;
    std::int64_t plays_ = 0;
};

}  // namespace koolkey::test
