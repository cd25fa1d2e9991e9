#pragma once

#include "chart/map_key.h"
#include "library/manifest.h"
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
    std::string folder = {};  // It is the set's. The new maps go there if Koolkey has imported or made it.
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

// Gives what Koolkey wrote into the folder of an import or a generated set, also one of an earlier release,
// if that can be told. It may read the whole folder.
std::optional<Manifest> ownFilesIn(const DataFolder& data, const std::filesystem::path& folder);

}  // namespace koolkey
