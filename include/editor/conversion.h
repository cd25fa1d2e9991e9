#pragma once

#include <map>

#include "chart/loaded_map.h"

namespace koolkey {

// A map of another format, as a .osu file.
struct ConvertedMap {
    std::string text;
    std::map<std::string, Folder::File> files;  // They go by the names that the text has for them.
    std::vector<Message> losses;                // Each is a sentence.
};

// All times move together, so that the map sounds in osu! as it did in its own game. It may open the music.
Result<ConvertedMap> convertToOsu(const LoadedMap& map);

}  // namespace koolkey
