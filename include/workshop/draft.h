#pragma once

#include "library/song_list.h"
#include "workshop/song_set.h"

namespace koolkey {

// Maps of a listed song that are only in memory, and leave its music where it is.
struct Draft {
    MapKey song;
    std::string title;
    std::string artist;
    SongSetFiles files;
};

// Takes an unmade song, or a set that has a lender. Any thread may call it.
Result<Draft> draftMaps(const SongSet& set, const Recipes& recipes, const SystemCodecs& codecs,
                        const FileSystem& disk, const Progress& watch);

// Shows the draft of an unmade song as a set.
Result<SharedSet> setOfDraft(const SharedSet& song, const Draft& draft);

}  // namespace koolkey
