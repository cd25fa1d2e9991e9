#pragma once

#include "base/folder.h"
#include "workshop/song_set.h"

namespace koolkey {

struct SavedOsz {
    bool flacBecameWav = false;  // osu! stable does not play FLAC.
};

// Packs those .osu files of the set with their music and background. The archive is replaced whole, or not at
// all. Any thread may call it.
Result<SavedOsz> saveOsz(const Folder& set, const std::vector<std::string>& mapFiles,
                         const std::filesystem::path& archive, const SystemCodecs& codecs,
                         const FileSystem& disk, const Progress& watch);

}  // namespace koolkey
