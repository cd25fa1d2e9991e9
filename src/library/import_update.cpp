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

bool isYounger(const FileSystem& disk, const std::filesystem::path& folder,
               const std::filesystem::path& than) {
    const Result<FolderEntry> one = disk.stat(folder);
    const Result<FolderEntry> other = disk.stat(than);
    return one && other && one->created > other->created;
}

}  // namespace

void Importer::Known::add(const std::filesystem::path& folder, std::vector<MapSighting> maps) {
    for (const MapSighting& map : maps) {
        for (const std::uint64_t hash : {map.names, map.notes}) importsByHash[hash].insert(folder);
    }
    mapsByImport[folder] = std::move(maps);
}

std::set<std::filesystem::path> Importer::findReplaceable(const std::vector<MapSighting>& maps,
                                                          const StopToken& stop) {
    if (!known_) {
        Known known;
        for (const auto& [mark, name] : namesByMark_[data_.songs()]) {
            const std::filesystem::path folder = data_.songs() / pathFromUtf8(name);
            if (!mark.empty()) known.add(folder, mapsOfImport(data_, folder, stop));
            if (stop.stopRequested()) return {};
        }
        known_ = std::move(known);
    }
    std::set<std::filesystem::path> found;
    for (const MapSighting& map : maps) {
        for (const std::uint64_t hash : {map.names, map.notes}) {
            const std::set<std::filesystem::path>& alike = known_->importsByHash[hash];
            found.insert(alike.begin(), alike.end());
        }
    }
    std::erase_if(found, [&](const std::filesystem::path& folder) {
        return !isUpdateOf(maps, known_->mapsByImport.at(folder));
    });
    return found;
}

// Archives have no versions, so only the order of their first imports tells which of two is the newer.
void Importer::enlist(Manifest manifest, Imported& imported, const StopToken& stop) {
    std::optional<Manifest> before = loadManifest(data_, imported.folder);
    const bool wasRemoved = before && (before->maps.empty() || !imported.alreadyThere);
    // The map maker may have added to it since.
    if (before && imported.alreadyThere) manifest.files.merge(before->files);
    // Without it, filesOfImport() still tells an untouched import.
    if (!wasRemoved) static_cast<void>(saveManifest(data_, imported.folder, manifest));

    std::set<std::filesystem::path> others = findReplaceable(manifest.maps, stop);
    if (!known_) return;
    others.erase(imported.folder);
    for (const std::filesystem::path& folder : others) {
        if (wasRemoved || (imported.alreadyThere && isYounger(data_.files(), folder, imported.folder))) {
            imported.warnings.push_back(msg("import.later_stays", utf8(folder)));
        } else {
            replace(folder, manifest, imported);
        }
    }
    if (wasRemoved) {
        if (!others.empty()) manifest.maps.clear();
        static_cast<void>(saveManifest(data_, imported.folder, manifest));
    }
    known_->add(imported.folder, std::move(manifest.maps));
}

void Importer::replace(const std::filesystem::path& folder, const Manifest& successor, Imported& imported) {
    const std::optional<Manifest> manifest = filesOfImport(data_, folder, successor);
    Result<int> left =
        manifest ? recycleOwnFiles(data_, folder, *manifest) : Error{msg("import.earlier_changed")};
    // Its music may be playing as a preview.
    if (manifest && !left) left = recycleOwnFiles(data_, folder, *manifest, {.fileByFile = true});
    if (!left)
        return imported.warnings.push_back(msg("import.earlier_stays", utf8(folder), left.error().message));
    imported.updated = true;
    known_->mapsByImport.at(folder).clear();
    static_cast<void>(saveManifest(data_, folder, {manifest->files}));
    if (*left > 0) imported.warnings.push_back(msg("import.own_files_stay", utf8(folder)));
}

}  // namespace koolkey
