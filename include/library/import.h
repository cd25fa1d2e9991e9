#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "library/song_list.h"
#include "store/data_folder.h"

namespace koolkey {

enum class ArchiveKind { None, Set, Skin };

// By the name's ending. A pack of songs counts as a set.
ArchiveKind archiveKindOf(const std::filesystem::path& path);

struct Imported {
    std::filesystem::path folder;
    bool alreadyThere = false;
    std::vector<MapKey> maps;  // The playable maps of a set, easiest first.
    Warnings warnings;
};

struct ImportWatch {
    // Is told the share that is done, from 0 to 1. False stops the import.
    std::function<bool(double share)> onProgress;
    // Is given the half-made folder of an import that has ended, to remove. Without it, the import does that.
    std::function<void(const std::filesystem::path&)> discard;
};

// Unpacks a .osk into the data folder's skins, and anything else into its songs: whole, or not at all.
// A chart file counts as an archive of itself and the files that it names.
// It takes as long as the archive is large, and any thread may call it.
Result<Imported> importArchive(const DataFolder& data, const std::filesystem::path& archive,
                               const ImportWatch& watch = {});

// An import's folder ends in a mark of its content.
std::optional<std::filesystem::path> findImport(const FileSystem& disk, const std::filesystem::path& parent,
                                                std::uint64_t contentHash);
// Gives a finished folder its name and mark, unless one beside it has that mark already.
Result<Imported> moveIntoPlace(const DataFolder& data, const std::filesystem::path& staged,
                               const std::string& name, std::uint64_t contentHash);
std::string withoutContentMark(const std::string& name);
// Not for a folder that the player has put among the imported ones.
bool wasImported(const DataFolder& data, const SongSet& set);

struct SkinFolder {
    std::string name;  // To show.
    std::filesystem::path folder;
};

// The skins in these folders, such as DataFolder::skins() and osu!'s, by name.
std::vector<SkinFolder> listSkins(const FileSystem& disk, const std::vector<std::filesystem::path>& parents);

}  // namespace koolkey
