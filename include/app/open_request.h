#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "library/song_list.h"
#include "plays/play.h"
#include "workshop/add_song.h"

namespace koolkey {

// Maps to make of a song, or a set to save as a .osz.
struct WorkOrder {
    std::filesystem::path file;  // It is the song, or the archive to write.
    std::optional<Remake> remake = {};
    double stars = 0;      // The map that is nearest to it will be selected.
    SharedSet saved = {};  // It is set for an archive.
    SharedSet lent = {};   // It is the set to make again, if its music is to stay where it is.
};

struct FolderRequest {
    std::string name;
    bool isSkin = false;
};

struct ArchiveRequest {
    std::filesystem::path file;
};

struct ReplayRequest {
    std::string name;
    Replay replay;
    Md5 osuMap{};          // A .osr names its map by it.
    std::string osrBytes;  // They are to be kept. Autoplay has none.
    bool kept = false;
    SharedMap map;
    PlayId id = 0;
};

using OpenRequest = std::variant<Error, FolderRequest, ArchiveRequest, ChartPlace, ReplayRequest, WorkOrder>;

// Tells what each path asks for, which takes a look at the disk. `chart` picks one of a file's charts. Sounds
// that come with a map from its folder are taken to be its own.
std::vector<OpenRequest> readOpenRequests(const FileSystem& files,
                                          const std::vector<std::filesystem::path>& paths,
                                          std::optional<int> chart);

bool isSkinFolder(const FileSystem& files, const std::filesystem::path& folder);
// It is true of an archive or a song, which ends up in the data folder.
bool isAddedFile(const FileSystem& files, const std::filesystem::path& path);
bool isReplayFile(const std::filesystem::path& path);

}  // namespace koolkey
