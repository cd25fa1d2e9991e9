#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/lanes.h"
#include "input/key.h"
#include "library/games/found_games.h"

namespace koolkey {

struct OsuKey {
    Key place = Key::None;  // It is the place on a US keyboard.
    // osu! stable names letters and signs by this, so their place depends on the layout. It is otherwise 0.
    int virtualKey = 0;

    friend bool operator==(OsuKey, OsuKey) = default;
};

// How the player plays four keys in osu! stable or osu!lazer. What cannot be used here is left out.
struct OsuSetup {
    std::optional<PerLane<OsuKey>> keys;
    std::optional<double> scrollSpeed;
    std::optional<bool> upscroll;
    std::string skin;  // It is as Settings::skin, or empty for one that is built into osu!.
    std::string skinName;

    friend bool operator==(const OsuSetup&, const OsuSetup&) = default;
};

bool hasOsuSetup(const FoundGame& game);

// Reads the text of osu!.USER.cfg. That names the skin, but neither its folder nor the direction.
OsuSetup parseStableSetup(std::string_view text);

// Errors name the file.
Result<OsuSetup> readOsuSetup(const FoundGame& game, const FileSystem& disk);

}  // namespace koolkey
