#pragma once

#include <map>
#include <memory>

#include "base/folder.h"
#include "base/platform.h"
#include "library/osu_collections.h"

namespace koolkey {

// Somewhere that songs are kept, seen as folders of files. It is never written to, and any thread may call
// it. A folder's name starts with root() and ends in kFolderSeparator; the index goes by those names.
class SongSource {
public:
    virtual ~SongSource() = default;

    virtual std::string root() const = 0;
    // A file's size or time must change with its content.
    virtual Result<std::vector<FolderEntry>> list(const std::string& folder) const = 0;
    // One of the files that list() gave.
    virtual Folder::File file(const std::string& folder, const std::string& name) const = 0;
    // All that a map in that folder may use.
    virtual Folder open(const std::string& folder) const = 0;
    // For a source that keeps its listings in memory: reads them, if they may have changed for that folder.
    virtual void catchUp(const std::string& /*folder*/) const {}
    // Whether to tell the player if that folder cannot be listed.
    virtual bool warnsIfMissing(const std::string& /*folder*/) const { return false; }

    // The game whose folder it is, if that is known.
    virtual std::string game() const { return {}; }
    // An error names the file at fault.
    virtual Result<std::vector<OsuCollection>> collections() const { return std::vector<OsuCollection>(); }
};

using SharedSource = std::shared_ptr<const SongSource>;

// Gives the root() of a folderSource() there.
std::string folderSourceRoot(const std::filesystem::path& folder);
// A folder on a disk, to any depth, with the sets of any osu!lazer data folder in it.
SharedSource folderSource(const std::filesystem::path& folder, const FileSystem& disk,
                          bool warnsIfMissing = false);

struct GameFolder {
    std::string name;
    std::filesystem::path collectionDb;  // osu!'s. It need not exist.
};

// The same, for the songs of an installed game.
SharedSource gameSource(const std::filesystem::path& folder, const FileSystem& disk, GameFolder game);
// Sets whose files are at hand, such as those inside the exe, by name.
SharedSource builtInSource(std::map<std::string, Folder> sets);

}  // namespace koolkey
