#pragma once

#include "library/map_lineage.h"
#include "library/song_index.h"

namespace koolkey {

// What the reading of a folder needs from the scan.
struct FolderReading {
    StopToken stop;
    const Platform* platform = nullptr;  // Without it, maps get no MD5.
};

// Whether updateSongFolder() would leave it as it is.
bool isSongFolderCurrent(const IndexedFolder& known, const std::vector<FolderEntry>& files);

// Brings what is known of one folder of a source up to date with its files, and returns whether that has
// changed. It reads only the charts that `known` does not cover, and none after a stop.
bool updateSongFolder(IndexedFolder& known, const SharedSource& source, const std::string& folder,
                      const std::vector<FolderEntry>& files, const FolderReading& reading);

// Reads a small source at once, such as the built-in one or a fresh import.
std::vector<IndexedFolder> readWholeSource(const SharedSource& source, const StopToken& stop = {});

std::vector<MapSighting> sightingsIn(const std::vector<IndexedFolder>& folders);

}  // namespace koolkey
