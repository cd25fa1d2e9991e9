#include "app/open_request.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "library/import.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

OpenRequest readOsrRequest(const FileSystem& files, const std::filesystem::path& path) {
    Result<std::string> bytes = files.read(path, kLargestOsrBytes);
    const Result<Osr> osr = bytes ? parseOsr(*bytes) : bytes.error();
    if (!osr) return named(utf8(path.filename()), osr.error());
    return ReplayRequest{utf8(path.filename()),
                         {{.mods = osr->mods}, osr->edges(), osr->play},
                         osr->header.map,
                         osr->autoplay ? "" : std::move(*bytes)};
}

OpenRequest readOpenRequest(const FileSystem& files, const std::filesystem::path& path,
                            std::optional<int> chart) {
    if (files.isFolder(path)) {
        const std::filesystem::path folder =
            isNetworkPath(path) ? path : absolutePath(path).lexically_normal();
        return FolderRequest{utf8(folder.has_filename() ? folder : folder.parent_path()),
                             isSkinFolder(files, folder)};
    }
    if (archiveKindOf(path) != ArchiveKind::None) return ArchiveRequest{path};
    if (isSongFile(path)) return WorkOrder{absolutePath(path)};
    if (isOsrName(utf8(path))) return readOsrRequest(files, path);
    if (!isReplayFile(path)) return chartAtPath(files, path, chart);
    Result<Replay> replay = loadReplay(files, path);
    if (!replay) return named(utf8(path), replay.error());
    return ReplayRequest{utf8(path.filename()), std::move(*replay)};
}

}  // namespace

std::vector<OpenRequest> readOpenRequests(const FileSystem& files,
                                          const std::vector<std::filesystem::path>& paths,
                                          std::optional<int> chart) {
    std::set<std::filesystem::path> mapFolders;
    for (const std::filesystem::path& path : paths) {
        if (formatOfFile(utf8(path))) mapFolders.insert(path.parent_path());
    }
    std::vector<OpenRequest> requests;
    for (const std::filesystem::path& path : paths) {
        if (!isSongFile(path) || !mapFolders.contains(path.parent_path()))
            requests.push_back(readOpenRequest(files, path, chart));
    }
    return requests;
}

bool isSkinFolder(const FileSystem& files, const std::filesystem::path& folder) {
    if (!files.exists(folder / "skin.ini")) return false;
    // A set may bring a skin of its own.
    const Folder listed = Folder::onDisk(files, folder);
    return std::ranges::none_of(listed.files(),
                                [](const Folder::File& file) { return formatOfFile(file.name) != nullptr; });
}

bool isAddedFile(const FileSystem& files, const std::filesystem::path& path) {
    return (archiveKindOf(path) != ArchiveKind::None || isSongFile(path)) && !files.isFolder(path);
}

bool isReplayFile(const std::filesystem::path& path) {
    return endsWithIgnoringCase(utf8(path), kReplayExtension) || isOsrName(utf8(path));
}

}  // namespace koolkey
