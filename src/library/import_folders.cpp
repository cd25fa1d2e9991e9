#include <algorithm>
#include <chrono>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "library/import.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kContentMarkDigits = 12;
constexpr std::string_view kContentMarkStart = " ~";

std::string markText(std::uint64_t contentHash) {
    return std::string(kContentMarkStart) + formatHex(contentHash).substr(0, kContentMarkDigits);
}

}  // namespace

std::optional<fs::path> Importer::find(const fs::path& parent, std::uint64_t contentHash) {
    const auto [names, isNew] = namesByMark_.try_emplace(parent);
    if (const auto entries = isNew ? data_.files().list(parent) : Error{}) {
        for (const FolderEntry& entry : *entries) {
            if (entry.isFolder)
                names->second[entry.name.substr(withoutContentMark(entry.name).size())] = entry.name;
        }
    }
    const auto found = names->second.find(markText(contentHash));
    if (found == names->second.end() || !data_.files().exists(parent / pathFromUtf8(found->second)))
        return std::nullopt;
    return parent / pathFromUtf8(found->second);
}

Result<Imported> Importer::moveIntoPlace(const fs::path& staged, const std::string& name,
                                         std::uint64_t contentHash, const StopToken& stop) {
    constexpr std::chrono::seconds kLongestWait{30};
    constexpr std::chrono::milliseconds kBetweenTries{50};
    const fs::path parent = staged.parent_path();
    const std::string marked = storablePrefix(name, kLongestImportName) + markText(contentHash);
    for (std::chrono::milliseconds waited{0};; waited += kBetweenTries) {
        if (waited.count() > 0) data_.files().pause(kBetweenTries);
        if (waited.count() > 0 && stop.stopRequested()) return Error{msg("import.stopped")};
        // A double click on several archives starts several copies of the game. Saves need the lock too, so
        // it is held only for a try.
        const auto lock = data_.lock();
        if (!lock) return lock.error();
        const fs::path folder = find(parent, contentHash).value_or(parent / pathFromUtf8(marked));
        if (data_.files().exists(folder)) return Imported{.folder = folder, .alreadyThere = true};
        const Result<bool> moved = data_.files().tryMoveFolder(staged, folder);
        if (!moved) return named(utf8(folder), moved.error());
        if (*moved) {
            namesByMark_[parent][markText(contentHash)] = marked;
            return Imported{.folder = folder};
        }
        if (waited >= kLongestWait) return named(utf8(folder), Error{msg("import.in_use")});
    }
}

std::string withoutContentMark(const std::string& name) {
    const std::size_t at = name.rfind(kContentMarkStart);
    if (at == std::string::npos) return name;
    const std::string_view digits = std::string_view(name).substr(at + kContentMarkStart.size());
    const bool marked = digits.size() == kContentMarkDigits &&
                        digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    return marked ? name.substr(0, at) : name;
}

std::string contentMarkOf(std::uint64_t contentHash) {
    return markText(contentHash).substr(kContentMarkStart.size());
}

std::string contentMarkIn(const std::string& name) {
    return withoutContentMark(name) == name ? "" : name.substr(name.size() - kContentMarkDigits);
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
