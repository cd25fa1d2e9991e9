#include "library/manifest.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "folder_scan.h"
#include "import_source.h"
#include "library/import.h"
#include "store/cache_file.h"

namespace koolkey {
namespace {

// It is not salvaged: with a part of its maps, a selection from a pack would pass for an update of it.
StoredFile manifestFile(const DataFolder& data, const std::filesystem::path& folder) {
    return {data, std::filesystem::path("manifests") / (contentMarkIn(utf8(folder.filename())) + ".dat"),
            Manifest::kFormat};
}

StoredFile::Parse decodingInto(std::optional<Manifest>& manifest) {
    return [&manifest](std::string_view bytes) { return (manifest = Manifest::decode(bytes)).has_value(); };
}

// Earlier releases made one folder of two whose names differ only in case, so names prove nothing here.
bool hasEveryFileOf(const Manifest& manifest, const Manifest& other) {
    std::set<std::pair<std::uint64_t, std::uint32_t>> sums;
    for (const auto& [name, sum] : manifest.files) sums.emplace(sum.size, sum.crc);
    return !other.files.empty() && std::ranges::all_of(other.files, [&sums](const auto& file) {
        return sums.contains({file.second.size, file.second.crc});
    });
}

// Gives the paths of the files that the charts name, each from its own folder.
std::set<std::filesystem::path> filesUsedBy(const FileSystem& disk,
                                            const std::vector<const Folder::File*>& charts) {
    std::set<std::filesystem::path> used;
    std::map<std::filesystem::path, Folder> sets;
    for (const Folder::File* file : charts) {
        const auto [set, isNew] = sets.try_emplace(file->path.parent_path());
        if (isNew) set->second = Folder::onDisk(disk, set->first);
        std::vector<FileChart> read = readChartFile({utf8(file->path.filename()), file->path, {}, &disk},
                                                    [&folder = set->second] { return folder; });
        for (const Folder::File* each : filesNamedBy(read, formatToTry(file->name), set->second))
            used.insert(each->path);
        // A chart that cannot be read, such as one for seven keys, may need anything beside it.
        if (read.front().chart) continue;
        for (const Folder::File& beside : set->second.files()) {
            if (!formatOfFile(beside.name)) used.insert(beside.path);
        }
    }
    return used;
}

}  // namespace

bool Manifest::holds(const Folder::File& file) const {
    const auto listed = files.find(file.name);
    const Result<FolderEntry> entry = listed == files.end() ? Error{} : file.disk->stat(file.path);
    if (!entry || entry->size != listed->second.size) return false;
    const Result<StreamSum> sum = sumOf(file.disk->stream(file.path));
    return sum && *sum == listed->second;
}

std::uint64_t Manifest::hashOfFiles() const {
    Hash hash;
    for (const auto& [name, sum] : files) hash.add(name).add(sum.size).add(sum.crc);
    return hash.value();
}

std::string Manifest::encode() const {
    FieldWriter out = kFormat.begin();
    out.count(files.size());
    for (const auto& [name, sum] : files) out.text(name).number(sum.size).number(sum.crc);
    out.count(maps.size());
    for (const MapSighting& map : maps) out.number(map);
    return StoredFormat::finish(std::move(out));
}

std::optional<Manifest> Manifest::decode(std::string_view bytes) {
    constexpr std::size_t kLeastFileBytes = 16;
    std::optional<StoredFormat::Opened> file = kFormat.open(bytes);
    if (!file) return std::nullopt;
    FieldReader& in = file->fields;
    Manifest manifest;
    for (std::size_t left = in.count(kLeastFileBytes); left > 0; --left) {
        StreamSum& sum = manifest.files[std::string(in.text())];
        sum = {in.number<std::uint64_t>(), in.number<std::uint32_t>()};
    }
    manifest.maps.resize(in.count(sizeof(MapSighting)));
    for (MapSighting& map : manifest.maps) map = in.number<MapSighting>();
    if (in.failed() || !in.atEnd()) return std::nullopt;
    return manifest;
}

std::optional<std::filesystem::path> importFolderOf(const DataFolder& data, const std::string& setFolder) {
    const std::string songs = folderSourceRoot(data.songs());
    if (!setFolder.starts_with(songs)) return std::nullopt;
    const std::string top = setFolder.substr(0, setFolder.find(kFolderSeparator, songs.size()));
    if (contentMarkIn(top.substr(songs.size())).empty()) return std::nullopt;
    return pathFromUtf8(top);
}

std::optional<Manifest> loadManifest(const DataFolder& data, const std::filesystem::path& folder) {
    std::optional<Manifest> stored;
    Warnings unheard;  // Whoever needs the list says what follows from its lack.
    manifestFile(data, folder).read(decodingInto(stored), unheard);
    return stored;
}

// It takes no lock, since the editor calls it while it holds that.
Status saveManifest(const DataFolder& data, const std::filesystem::path& folder, const Manifest& manifest) {
    StoredFile file = manifestFile(data, folder);
    std::optional<Manifest> stored;
    Warnings faults;
    file.read(decodingInto(stored), faults);
    return file.write(manifest.encode(), faults) ? Status() : Error{faults.back()};
}

std::optional<Manifest> filesOfImport(const DataFolder& data, const std::filesystem::path& folder,
                                      const Manifest& successor) {
    if (std::optional<Manifest> stored = loadManifest(data, folder); stored && !stored->files.empty())
        return stored;
    Manifest manifest;
    for (const Folder all = Folder::onDisk(data.files(), folder); const Folder::File& file : all.files()) {
        const Result<StreamSum> sum = sumOf(data.files().stream(file.path));
        if (!sum) return std::nullopt;
        manifest.files[file.name] = *sum;
    }
    if (contentMarkOf(manifest.hashOfFiles()) != contentMarkIn(utf8(folder.filename())) &&
        !hasEveryFileOf(successor, manifest))
        return std::nullopt;
    manifest.maps = sightingsIn(readWholeSource(folderSource(folder, data.files())));
    // Once a song of it is deleted, the folder no longer gives its mark.
    static_cast<void>(saveManifest(data, folder, manifest));
    return manifest;
}

Result<int> recycleOwnFiles(const DataFolder& data, const std::filesystem::path& folder,
                            const Manifest& manifest, const Removal& removal) {
    const auto& [scope, onlyCharts, fileByFile] = removal;
    const Folder all = Folder::onDisk(data.files(), folder);
    std::vector<const Folder::File*> going;
    std::vector<const Folder::File*> staying;
    for (const Folder::File& file : all.files()) {
        if (!formatOfFile(file.name)) continue;
        const bool chosen = onlyCharts ? onlyCharts->contains(file.name) : file.name.starts_with(scope);
        (chosen && manifest.holds(file) ? going : staying).push_back(&file);
    }
    const std::set<std::filesystem::path> needed = filesUsedBy(data.files(), staying);
    const std::set<std::filesystem::path> theirs =
        filesUsedBy(data.files(), onlyCharts ? going : std::vector<const Folder::File*>());
    int inScope = 0;
    for (const Folder::File& file : all.files()) {
        if (!file.name.starts_with(scope)) continue;
        ++inScope;
        if (formatOfFile(file.name) || needed.contains(file.path) ||
            (onlyCharts && !theirs.contains(file.path)))
            continue;
        if (manifest.holds(file)) going.push_back(&file);
    }

    const int left = inScope - static_cast<int>(going.size());
    std::vector<std::filesystem::path> paths{scope.empty() ? folder
                                                           : (folder / pathFromUtf8(scope)).parent_path()};
    if (left > 0 || fileByFile) {
        paths.clear();
        for (const Folder::File* file : going) paths.push_back(file->path);
    }
    for (const std::filesystem::path& path : paths) {
        if (const Status gone = data.platform().recycle(path); !gone) return named(utf8(path), gone.error());
    }
    return left;
}

}  // namespace koolkey
