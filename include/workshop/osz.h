#pragma once

#include "base/folder.h"
#include "workshop/song_set.h"

namespace koolkey {

struct SavedOsz {
    bool musicBecameWav = false;  // FLAC and M4A are not safe with osu! stable.
};

// Packs those .osu files of the set with all the files that they use. The archive is replaced whole, or not
// at all. Any thread may call it.
Result<SavedOsz> saveOsz(const Folder& set, const std::vector<std::string>& mapFiles,
                         const std::filesystem::path& archive, const SystemCodecs& codecs,
                         const FileSystem& disk, const Progress& watch);

}  // namespace koolkey
