#pragma once

#include <functional>
#include <string>

#include "app/rig/rig.h"
#include "coach/simulated_player.h"

namespace koolkey::test {

// Hands over six plays by someone who is weak in chordjack, and late with the left hand there, and then three
// more songs. With `lastIsLong`, the last play is long enough to show that by itself.
inline void playWithWeakChordjack(const std::function<void(const MadeUpMap&, const Replay*)>& take,
                                  bool lastIsLong = false) {
    Dice dice(7);
    SimulatedPlayer player(7, 10);
    player.strength[patternIndex(Pattern::Chordjack)] = 6;
    player.habit = [](Pattern pattern, double, int lane) {
        return pattern == Pattern::Chordjack && lane < 2 ? 25 : 0;
    };
    for (int song = 0; song < 9; ++song) {
        const bool isLong = lastIsLong && song == 5;
        ChartWriter writer(dice);
        writer.add(Pattern::Stream, 8, isLong ? 50 : 12).add(Pattern::Chordjack, 8, isLong ? 50 : 14);
        const MadeUpMap map = madeUpMapOf(writer, "Tune " + std::to_string(song));
        const Replay play = player.play(map);
        take(map, song < 6 ? &play : nullptr);
    }
}

inline void addPlaysWithWeakChordjack(const Rig& game, bool lastIsLong = false) {
    const auto store = [&](const MadeUpMap& map, const Replay* play) {
        const std::filesystem::path folder = game.environment.data.songs() / map.chart.info.title;
        writeAll(folder / "song.ogg", "music");
        writeAll(folder / "map.osu", map.text);
        if (play) game.storePlay(*play);
    };
    playWithWeakChordjack(store, lastIsLong);
}

}  // namespace koolkey::test
