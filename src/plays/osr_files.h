#pragma once

#include <optional>
#include <set>

#include "library/song_list.h"
#include "store/data_folder.h"
#include "store/osu/osu_score.h"

namespace koolkey {

struct OsrFile {
    std::string path;
    std::uint64_t stamp = 0;        // It is a hash of the path, size and time.
    std::optional<OsuScore> score;  // It is there if scores.db has told it.
};

// Counts the plays that are left out, by reason.
class SkippedPlays {
public:
    void add(const Message& reason, const std::string& file);
    // The most common first.
    std::vector<SkippedFiles> take();

private:
    std::map<std::string, SkippedFiles> byReason_;
};

struct OsrListing {
    std::vector<OsrFile> files;  // The kept ones come first.
    // A play that was in one of these, and is not among the files, has been deleted.
    std::set<std::string> wholeFolders;
    std::set<std::string>
        scoresWithoutReplay;  // These files, in lower case, have gone though their scores stay.
    SkippedPlays skipped;
};

std::filesystem::path keptOsrFolder(const DataFolder& data);
// Lists the kept replays, those in osu!'s Replays, and those in Data\r that scores.db names. It opens no
// replay.
OsrListing findOsrFiles(const DataFolder& data, const std::vector<std::filesystem::path>& osuFolders);

}  // namespace koolkey
