#include <algorithm>

#include "folder_scan.h"
#include "library/import.h"
#include "library/manifest.h"

namespace koolkey {
namespace {

// An archive with only one or two of a set's difficulties is no update, so most of the old maps must be there
// again.
bool isUpdateOf(const std::vector<MapSighting>& maps, const std::vector<MapSighting>& oldMaps) {
    const auto isThereAgain = [&maps](const MapSighting& old) {
        return std::ranges::any_of(maps, [&old](const MapSighting& map) {
            const bool music = map.music == old.music && map.music != 0;
            if (map.notes == old.notes && (music || map.names == old.names))
                return map.version == old.version || map.file == old.file;
            return map.names == old.names && map.version == old.version && (music || map.generated == 0);
        });
    };
    return 2 * std::ranges::count_if(oldMaps, isThereAgain) > std::ssize(oldMaps);
}

// An import of an earlier release is read once, and then has a manifest without files.
std::vector<MapSighting> mapsOfImport(const DataFolder& data, const std::filesystem::path& folder) {
    if (const std::optional<Manifest> manifest = loadManifest(data, folder)) return manifest->maps;
    if (data.files().exists(folder / "recipes.dat")) return {};
    const Manifest found{.maps = sightingsIn(readWholeSource(folderSource(folder, data.files())))};
    static_cast<void>(saveManifest(data, folder, found));
    return found.maps;
}

}  // namespace

void Importer::replaceEarlier(const std::vector<MapSighting>& maps, Imported& imported) {
    if (!mapsByImport_) {
        mapsByImport_.emplace();
        for (const auto& [mark, name] : namesByMark_[data_.songs()]) {
            const std::filesystem::path folder = data_.songs() / pathFromUtf8(name);
            if (!mark.empty()) (*mapsByImport_)[folder] = mapsOfImport(data_, folder);
        }
    }
    for (auto& [folder, oldMaps] : *mapsByImport_) {
        if (!isUpdateOf(maps, oldMaps) || folder == imported.folder) continue;
        std::optional<Manifest> manifest = loadManifest(data_, folder);
        if (!manifest || manifest->files.empty()) manifest = recoverManifest(data_, folder);
        Result<int> left = manifest
                               ? recycleOwnFiles(data_, folder, *manifest)
                               : Error{"It has changed since an earlier release imported it, so it stays."};
        // Its music may be playing as a preview.
        if (manifest && !left) left = recycleOwnFiles(data_, folder, *manifest, {.fileByFile = true});
        if (!left) {
            imported.warnings.push_back(named("The earlier import in " + utf8(folder), left.error()).message);
            continue;
        }
        imported.updated = true;
        oldMaps.clear();
        static_cast<void>(saveManifest(data_, folder, {manifest->files}));
        if (*left > 0)
            imported.warnings.push_back("What you added to its earlier import, or changed there, stays in " +
                                        utf8(folder) + '.');
    }
    (*mapsByImport_)[imported.folder] = maps;
}

}  // namespace koolkey
