#pragma once

#include "chart/map_key.h"
#include "store/data_folder.h"
#include "workshop/song_set.h"

namespace koolkey {

// To make a song's maps again, from the music of its set.
struct Remake {
    Recipe recipe;
    std::string title;
    std::string artist;
    // Those that the new ones may replace. Only what the game has made, and is unchanged, ever goes.
    std::vector<MapKey> replaceable;
};

struct AddedSong {
    std::filesystem::path folder;
    std::string title;
    std::vector<MapKey> maps;          // Easiest first.
    std::optional<SongSetFiles> made;  // None if the song had its maps already.
};

// Gives a song a set among the data folder's songs: whole, or not at all. The same file under any name has
// the same set. Any thread may call it.
Result<AddedSong> addSong(const DataFolder& data, const std::filesystem::path& file,
                          const std::optional<Remake>& remake, const SystemCodecs& codecs,
                          const Progress& watch);

}  // namespace koolkey
