#pragma once

#include "app/rig/rig.h"
#include "store/osr_sketch.h"

namespace koolkey::test {

// An osu! stable that the game finds, with those .osu texts and those plays.
inline void installOsu(Rig& game, const std::vector<std::string>& maps,
                       const std::vector<OsrSketch>& scores) {
    const std::filesystem::path folder = game.scratch / "osu!";
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const std::filesystem::path set = folder / "Songs" / std::to_string(map);
        writeAll(set / "map.osu", maps[map]);
        writeAll(set / "song.ogg", "music");
    }
    writeAll(folder / "scores.db", scoresDbOf(scores));
    for (const OsrSketch& score : scores)
        writeAll(folder / "Data" / "r" / score.nameInDataFolder(), score.bytes());
    game.environment.findGames = [folder, &files = game.files] {
        return std::vector<FoundGame>{{.id = "osu",
                                       .name = "osu!",
                                       .sources = {folderSource(folder / "Songs", files)},
                                       .playerNames = {"me"},
                                       .scoreFolders = {folder}}};
    };
}

}  // namespace koolkey::test
