#pragma once

#include "app/rig/rig.h"

namespace koolkey::test {

inline constexpr koolkey::Chord kMenuChord{.key = Key::F10, .shift = true};
inline constexpr koolkey::Chord kShowChord{.key = Key::L, .ctrl = true};
inline constexpr koolkey::Chord kGroupChord{.key = Key::G, .ctrl = true};

// Picks an item of the open menu by its place, with the keyboard.
inline Rig& pickItem(Rig& game, int place) {
    return game.press(Key::Home).press(Key::Down, place).press(Key::Enter);
}

inline Rig& rightClick(Rig& game, std::string_view text) {
    const Rect area = game.wait(400).placeOf(text);
    return game.clickAt({area.x + 2, area.y + area.height / 2}, Key::MouseRight);
}

inline void savePlayOf(Rig& game, const MapSketch& map, std::int64_t date, int misses,
                       const std::vector<LaneEdge>& edges = {}) {
    const Replay play{
        {.map = mapKeyOf(map.text()), .playedAt = date, .score = {.counts = {100 - misses, 0, 0, 0, misses}}},
        edges};
    game.storePlay(play);
}

// The titles of the rows of the sketched songs, from the top.
inline std::string listedTitles(Rig& game) {
    std::string titles;
    const std::string screen = game.wait(400).screen();
    for (std::size_t end = screen.find("|Band  ·  "); end != std::string::npos;
         end = screen.find("|Band  ·  ", end + 1)) {
        const std::size_t start = screen.rfind('|', end - 1);
        titles += screen.substr(start + 1, end - start);
    }
    return titles;
}

// Ant has an SS, Bee two later plays that are Bs, and Cat none.
inline void startWithThreePlayedSongs(Rig& game) {
    const MapSketch ant{.title = "Ant"};
    const MapSketch bee{.title = "Bee", .notes = 300, .gapMs = 60};
    for (const MapSketch& map : {ant, bee, MapSketch{.title = "Cat"}}) game.addMap(map);
    savePlayOf(game, ant, 1000, 0);
    savePlayOf(game, bee, 2000, 15);
    savePlayOf(game, bee, 3000, 18);
    game.start().type("band").waitFor([&] { return game.shows("|B|Bee|"); });
}

}  // namespace koolkey::test
