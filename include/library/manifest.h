#pragma once

#include <map>
#include <optional>
#include <set>

#include "archive/byte_stream.h"
#include "library/map_lineage.h"
#include "store/data_folder.h"

namespace koolkey {

// What an import or the map maker wrote into one folder of the data folder's songs. Koolkey removes nothing
// else, and none of these that the player has changed.
struct Manifest {
    static constexpr StoredFormat kFormat{"KoolkeyF", 1};

    // It reads the file, unless its name or size tells already.
    bool holds(const Folder::File& file) const;
    // An import's mark comes from it, so the same files are known again under any archive's name.
    std::uint64_t hashOfFiles() const;
    std::string encode() const;
    static std::optional<Manifest> decode(std::string_view bytes);

    std::map<std::string, StreamSum> files;  // Names are from the folder, with forward slashes.
    // An update of an archive is known by them. A generated set has none, nor has an import that was
    // replaced.
    std::vector<MapSighting> maps;

    friend bool operator==(const Manifest&, const Manifest&) = default;
};

// Gives the folder of the import that holds a set's folder, or nothing if the player has put that there.
std::optional<std::filesystem::path> importFolderOf(const DataFolder& data, const std::string& setFolder);
// Gives nothing for an import of an earlier release. A damaged list is set aside, and counts as none.
std::optional<Manifest> loadManifest(const DataFolder& data, const std::filesystem::path& folder);
Status saveManifest(const DataFolder& data, const std::filesystem::path& folder, const Manifest& manifest);
// Gives the stored manifest. An earlier release's import has none: its files are then all read, and listed if
// they still give the mark in its name, or if `successor` has each of them too.
std::optional<Manifest> filesOfImport(const DataFolder& data, const std::filesystem::path& folder,
                                      const Manifest& successor = {});

struct Removal {
    std::string scope = {};  // Only files whose names start with it can go.
    // With it, only those and the files that they name can go.
    const std::set<std::string>* onlyCharts = nullptr;
    // Otherwise a folder that holds nothing else goes whole, which Windows refuses while a file in it is
    // open.
    bool fileByFile = false;
};

// Moves the manifest's files to the Recycle Bin, but for those that a chart which stays still needs. Returns
// how many files stay in the scope.
Result<int> recycleOwnFiles(const DataFolder& data, const std::filesystem::path& folder,
                            const Manifest& manifest, const Removal& removal = {});

}  // namespace koolkey
