#pragma once

#include "store/data_folder.h"

namespace koolkey {

// What a run that ended during an import leaves to the next.
struct UnfinishedImports {
    std::vector<std::filesystem::path> archives;
    std::vector<std::filesystem::path> staleTempDirs;  // Temporary folders among the songs or skins.
};

// Each run writes a file of its own, unless there is nothing to note.
Status noteUnfinishedImports(const DataFolder& data, const UnfinishedImports& unfinished);
// Removes the notes that it reads, so that an archive is taken up by one copy, and once.
UnfinishedImports takeUnfinishedImports(const DataFolder& data);

}  // namespace koolkey
