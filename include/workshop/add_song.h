#pragma once

#include "chart/map_key.h"
#include "library/chosen_names.h"
#include "library/manifest.h"
#include "store/data_folder.h"
#include "workshop/draft.h"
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

// Copies a song into a set among the data folder's songs: whole, or not at all. The same file under any name
// has the same set. Any thread may call it.
Result<AddedSong> addSong(const DataFolder& data, const std::filesystem::path& file,
                          const std::optional<Remake>& remake, const SystemCodecs& codecs,
                          const Progress& watch, const Recipes& unlessRemade = {});

// Does the same for a draft, but without the music. A song has one such set, which gains the maps that it
// lacks.
Result<AddedSong> keepDraft(const DataFolder& data, const Draft& draft,
                            const std::optional<Remake>& remake = {});

// The set must lie among the data folder's songs. Its maps' files stay as they are.
Status renameSet(const DataFolder& data, const std::string& setFolder, const ChosenNames& names);

// Gives what Koolkey wrote into the folder of an import or a generated set, also one of an earlier release,
// if that can be told. It may read the whole folder.
std::optional<Manifest> ownFilesIn(const DataFolder& data, const std::filesystem::path& folder);

}  // namespace koolkey
