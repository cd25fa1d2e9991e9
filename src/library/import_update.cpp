#include <algorithm>
#include <cstdlib>

#include "folder_scan.h"
#include "library/import.h"
#include "library/manifest.h"

namespace koolkey {
namespace {

bool isUpdateOf(const MapSighting& map, const MapSighting& old) {
    const bool music = map.music == old.music && map.music != 0;
    if (map.notes == old.notes && (music || map.names == old.names))
        return map.version == old.version || map.file == old.file;
    // A mapper may have a short and a full set of one song.
    const bool asLong = 5 * std::abs(std::int64_t{map.lengthMs} - old.lengthMs) <= old.lengthMs;
    return map.names == old.names && map.version == old.version && (music || (map.anonymous == 0 && asLong));
}

// A selection from a pack is no update, nor is a lone difficulty. So every song must be there again, and most
// maps.
bool isUpdateOf(const std::vector<MapSighting>& maps, const std::vector<MapSighting>& oldMaps) {
    std::size_t mapsAgain = 0;
    std::map<std::uint64_t, bool> songsAgain;
    for (const MapSighting& old : oldMaps) {
        const bool again =
            std::ranges::any_of(maps, [&old](const MapSighting& map) { return isUpdateOf(map, old); });
        mapsAgain += again ? 1 : 0;
        if (again || !songsAgain.contains(old.names)) songsAgain[old.names] = again;
    }
    return 2 * mapsAgain > oldMaps.size() &&
           std::ranges::all_of(songsAgain, [](const auto& song) { return song.second; });
}

// An import of an earlier release is read once, and then has a manifest without files.
std::vector<MapSighting> mapsOfImport(const DataFolder& data, const std::filesystem::path& folder,
                                      const StopToken& stop) {
    if (const std::optional<Manifest> manifest = loadManifest(data, folder)) return manifest->maps;
    if (data.files().exists(folder / "recipes.dat")) return {};
    const Manifest found{.maps = sightingsIn(readWholeSource(folderSource(folder, data.files()), stop))};
    if (!stop.stopRequested()) static_cast<void>(saveManifest(data, folder, found));
    return found.maps;
}

}  // namespace

void Importer::replaceEarlier(const std::vector<MapSighting>& maps, Imported& imported,
                              const StopToken& stop) {
    if (!mapsByImport_) {
        mapsByImport_.emplace();
        for (const auto& [mark, name] : namesByMark_[data_.songs()]) {
            const std::filesystem::path folder = data_.songs() / pathFromUtf8(name);
            if (!mark.empty()) (*mapsByImport_)[folder] = mapsOfImport(data_, folder, stop);
            if (stop.stopRequested()) return mapsByImport_.reset();
        }
    }
    for (auto& [folder, oldMaps] : *mapsByImport_) {
        if (!isUpdateOf(maps, oldMaps) || folder == imported.folder) continue;
        std::optional<Manifest> manifest = loadManifest(data_, folder);
        if (!manifest || manifest->files.empty()) manifest = recoverManifest(data_, folder);
        Result<int> left =
            manifest ? recycleOwnFiles(data_, folder, *manifest) : Error{msg("import.earlier_changed")};
        // Its music may be playing as a preview.
        if (manifest && !left) left = recycleOwnFiles(data_, folder, *manifest, {.fileByFile = true});
        if (!left) {
            imported.warnings.push_back(msg("import.earlier_stays", utf8(folder), left.error().message));
            continue;
        }
        imported.updated = true;
        oldMaps.clear();
        static_cast<void>(saveManifest(data_, folder, {manifest->files}));
        if (*left > 0) imported.warnings.push_back(msg("import.own_files_stay", utf8(folder)));
    }
    (*mapsByImport_)[imported.folder] = maps;
}

}  // namespace koolkey
