#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "library/import.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestImportName = 50;
constexpr std::size_t kContentMarkDigits = 12;
constexpr std::string_view kContentMarkStart = " ~";

std::string markText(std::uint64_t contentHash) {
    return std::string(kContentMarkStart) + formatHex(contentHash).substr(0, kContentMarkDigits);
}

}  // namespace

std::optional<fs::path> findImport(const FileSystem& disk, const fs::path& parent,
                                   std::uint64_t contentHash) {
    const Result<std::vector<FolderEntry>> entries = disk.list(parent);
    if (!entries) return std::nullopt;
    const std::string mark = markText(contentHash);
    for (const FolderEntry& entry : *entries) {
        if (entry.isFolder && entry.name.ends_with(mark)) return parent / pathFromUtf8(entry.name);
    }
    return std::nullopt;
}

// Under the lock, since a double click on several archives starts several copies of the game.
Result<Imported> moveIntoPlace(const DataFolder& data, const fs::path& staged, const std::string& name,
                               std::uint64_t contentHash) {
    const auto lock = data.lock();
    if (!lock) return lock.error();
    if (const auto earlier = findImport(data.files(), staged.parent_path(), contentHash)) {
        return Imported{.folder = *earlier, .alreadyThere = true};
    }
    const fs::path folder =
        staged.parent_path() / pathFromUtf8(storablePrefix(name, kLongestImportName) + markText(contentHash));
    if (const Status moved = data.files().move(staged, folder); !moved)
        return named(utf8(folder), moved.error());
    return Imported{.folder = folder};
}

std::string withoutContentMark(const std::string& name) {
    const std::size_t at = name.rfind(kContentMarkStart);
    if (at == std::string::npos) return name;
    const std::string_view digits = std::string_view(name).substr(at + kContentMarkStart.size());
    const bool marked = digits.size() == kContentMarkDigits &&
                        digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    return marked ? name.substr(0, at) : name;
}

bool wasImported(const DataFolder& data, const SongSet& set) {
    const std::string songs = folderSource(data.songs(), data.files())->root();
    if (!set.folder.starts_with(songs)) return false;
    const std::string top =
        set.folder.substr(songs.size(), set.folder.find(kFolderSeparator, songs.size()) - songs.size());
    return withoutContentMark(top) != top;
}

std::vector<SkinFolder> listSkins(const FileSystem& disk, const std::vector<fs::path>& parents) {
    std::vector<SkinFolder> skins;
    for (const fs::path& parent : parents) {
        const Result<std::vector<FolderEntry>> entries = disk.list(parent);
        if (!entries) continue;
        for (const FolderEntry& entry : *entries) {
            if (!entry.isFolder || isTemporaryName(entry.name)) continue;
            skins.push_back({withoutContentMark(entry.name), parent / pathFromUtf8(entry.name)});
        }
    }
    std::ranges::stable_sort(skins, {}, [](const SkinFolder& skin) { return foldCase(skin.name); });
    return skins;
}

}  // namespace koolkey
