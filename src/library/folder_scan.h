#pragma once

#include <functional>
#include "library/map_lineage.h"
#include "library/song_index.h"

namespace koolkey {

// Which of a folder's music files are listed as songs.
enum class LooseMusic : std::uint8_t {
    None,
    Named,  // These have a title in their tags or an artist in their name, which a chart's samples have not.
    All
};

// What the reading of a folder needs from the scan.
struct FolderReading {
    StopToken stop;
    const Platform* platform = nullptr;  // Without it, maps get no MD5.
    LooseMusic music = LooseMusic::None;
    // Once it is true, the remaining music files are left for another reading.
    std::function<bool()> isLate = [] { return false; };
};

// The music files of a folder. It points into the listing.
class MusicFiles {
public:
    MusicFiles(const std::vector<FolderEntry>& all, LooseMusic which);

    bool empty() const { return files_.empty(); }
    // It is that of them all, in whatever order.
    std::uint64_t stamp() const { return stamp_; }
    // Opens only those that `known` does not cover. Returns whether all were read.
    bool addTo(IndexedFolder& folder, const IndexedFolder& known, const SharedSource& source,
               const FolderReading& reading) const;

private:
    // Gives null for a sound that is no song.
    Result<std::shared_ptr<SongSet>> read(const FolderEntry& file, std::uint64_t stamp,
                                          const SharedSource& source, const std::string& folder,
                                          const FolderReading& reading) const;

    LooseMusic which_;
    std::vector<std::pair<const FolderEntry*, std::uint64_t>> files_;
    std::string cover_;
    std::uint64_t stamp_ = 0;
};

// No file can have this name.
std::string coverNameInTags(const std::string& musicFile);
// The set lacks its source and folder.
SongSet describeUnmade(const ChartInfo& info, const FolderEntry& file, std::uint64_t music);

// Whether updateSongFolder() would leave it as it is.
bool isSongFolderCurrent(const IndexedFolder& known, const std::vector<FolderEntry>& files, LooseMusic music);

// Brings what is known of one folder of a source up to date with its files, and returns whether that has
// changed. It reads only the charts that `known` does not cover, and none after a stop.
bool updateSongFolder(IndexedFolder& known, const SharedSource& source, const std::string& folder,
                      const std::vector<FolderEntry>& files, const FolderReading& reading);

// Reads a small source at once, such as the built-in one or a fresh import.
std::vector<IndexedFolder> readWholeSource(const SharedSource& source, const StopToken& stop = {});

std::vector<MapSighting> sightingsIn(const std::vector<IndexedFolder>& folders);

}  // namespace koolkey
