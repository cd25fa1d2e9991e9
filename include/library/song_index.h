#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "chart/limits.h"
#include "library/song_list.h"
#include "store/cache_file.h"

namespace koolkey {

// Never the stamp of a file or folder, so what has it is read again.
constexpr std::uint64_t kNoStamp = 0;

// Raise it with every change to a reader, to stars or to anything else that the index holds the results of.
// Maps that another version has read are then listed as they were, and read again in the background.
constexpr std::uint32_t kMapReadingVersion = 6;

struct RefusedMap {
    std::uint64_t fileStamp = kNoStamp;
    Refusal why = Refusal::Unreadable;
    std::string file;
};

// What the chart and music files of one folder were found to hold.
struct IndexedFolder {
    std::uint64_t stamp = kNoStamp;  // Of all those files together.
    // A set that comes from the stored index has no source, and is not listed, until it is given one.
    std::vector<std::shared_ptr<SongSet>> sets;
    std::vector<RefusedMap> refused;
    std::string name;  // In its source.

    bool empty() const { return sets.empty() && refused.empty(); }
};

// By the folder's name in its source.
using SongIndex = std::map<std::string, IndexedFolder>;

std::vector<SkippedFiles> countRefusals(const std::vector<const IndexedFolder*>& folders);

extern const CacheFormat<SongIndex> kSongCache;

}  // namespace koolkey
