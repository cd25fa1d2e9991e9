#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/progress.h"
#include "library/map_lineage.h"
#include "library/song_list.h"
#include "store/data_folder.h"

namespace koolkey {

struct Manifest;

constexpr std::size_t kLongestImportName = 50;  // In bytes, without the folder's mark.

enum class ArchiveKind { None, Set, Skin };

// By the name's ending. A pack of songs counts as a set.
ArchiveKind archiveKindOf(const std::filesystem::path& path);

struct Imported {
    std::filesystem::path folder;
    bool alreadyThere = false;
    std::vector<MapKey> maps;  // The playable maps of a set, easiest first.
    Warnings warnings;
    bool updated = false;  // It has taken the place of an earlier import of the same set.
    MapKey unmade = {};    // If it has no playable map, this may be a song in it that maps can be made of.
};

// Puts imports into the data folder. It lists each of its folders once, so keep one for a whole batch, and no
// longer. Not thread-safe.
class Importer {
public:
    explicit Importer(DataFolder data) : data_(std::move(data)) {}

    // Unpacks a .osk into the skins, and anything else into the songs: whole, or not at all. A chart file
    // counts as an archive of itself and the files that it names. Until it is whole, its folder is called
    // `temporary`.
    Result<Imported> import(const std::filesystem::path& archive, const Progress& progress = nullptr,
                            const std::string& temporary = temporaryName());
    // An import's folder ends in a mark of its content.
    std::optional<std::filesystem::path> find(const std::filesystem::path& parent, std::uint64_t contentHash);
    // Gives a finished folder its name and mark, unless one beside it has that mark already. It waits up to
    // half a minute for a virus scanner to let go of the folder.
    Result<Imported> moveIntoPlace(const std::filesystem::path& staged, const std::string& name,
                                   std::uint64_t contentHash, const StopToken& stop = {});

private:
    // The maps of every import, and by a hash of names or of notes the imports that have such a map.
    struct Known {
        void add(const std::filesystem::path& folder, std::vector<MapSighting> maps);

        std::map<std::filesystem::path, std::vector<MapSighting>> mapsByImport;
        std::unordered_map<std::uint64_t, std::set<std::filesystem::path>> importsByHash;
    };

    // Saves the import's manifest, and removes the imports that it is an update of.
    void enlist(Manifest manifest, Imported& imported, const StopToken& stop);
    // Gives the imports that these maps would be an update of.
    std::set<std::filesystem::path> findReplaceable(const std::vector<MapSighting>& maps,
                                                    const StopToken& stop);
    void replace(const std::filesystem::path& folder, const Manifest& successor, Imported& imported);

    DataFolder data_;
    std::optional<Known> known_;
    std::map<std::filesystem::path, std::map<std::string, std::string>>
        namesByMark_;  // There is a map for each parent.
};

std::string withoutContentMark(const std::string& name);
// These two give the twelve digits of a mark. The second gives none for a name without one.
std::string contentMarkOf(std::uint64_t contentHash);
std::string contentMarkIn(const std::string& name);

struct SkinFolder {
    std::string name;  // To show.
    std::filesystem::path folder;
};

// The skins in these folders, such as DataFolder::skins() and osu!'s, by name.
std::vector<SkinFolder> listSkins(const FileSystem& disk, const std::vector<std::filesystem::path>& parents);

}  // namespace koolkey
