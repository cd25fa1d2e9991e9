#include "library/import.h"

#include <algorithm>
#include <utility>

#include "archive/archive_layout.h"
#include "archive/byte_stream.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "folder_scan.h"
#include "import_source.h"
#include "library/manifest.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

Manifest manifestOf(const std::vector<ZipEntry>& entries) {
    Manifest manifest;
    for (const ZipEntry& entry : entries) manifest.files[entry.name] = {entry.size, entry.crc};
    return manifest;
}

// Releases up to 2.0 read all unmarked names as UTF-8 or as Shift-JIS. An import that has them so keeps them.
ArchiveLayout layOutImport(std::vector<ZipEntry> entries, CodePage page, const Platform& platform,
                           const std::function<bool(const ArchiveLayout&)>& isImported) {
    ArchiveLayout layout = layOutArchive(entries, page, platform.decodeCodePage, formatOfFile);
    if (std::ranges::all_of(entries, &ZipEntry::markedUtf8) || isImported(layout)) return layout;
    for (const bool asUtf8 : {true, false}) {
        for (ZipEntry& entry : entries) entry.madeOnUnix = asUtf8;
        ArchiveLayout earlier =
            layOutArchive(entries, CodePage::ShiftJis, platform.decodeCodePage, formatOfFile);
        if (isImported(earlier)) return earlier;
    }
    return layout;
}

Status checkForCharts(const std::vector<ZipEntry>& entries, Warnings& warnings) {
    const auto packed = std::ranges::count_if(entries, [](const ZipEntry& entry) {
        return archiveKindOf(pathFromUtf8(entry.name)) != ArchiveKind::None;
    });
    const Message inner = msg("import.inner_archives", formatGrouped(packed));
    if (std::ranges::any_of(entries, formatOfFile, &ZipEntry::name)) {
        if (packed > 0) warnings.push_back(inner);
        return {};
    }
    const auto unread = std::ranges::find_if(entries, unreadFormatOf, &ZipEntry::name);
    if (unread != entries.end()) return Error{msg(unreadFormatOf(unread->name)->messageKey)};
    const Message none = msg("import.no_maps");
    return Error{packed > 0 ? twoSentences(none, inner) : none};
}

bool isLoneSimfileSong(const std::vector<ZipEntry>& entries) {
    return std::ranges::any_of(entries, [](const ZipEntry& entry) {
        return !containsText(entry.name, "/") &&
               (endsWithIgnoringCase(entry.name, ".sm") || endsWithIgnoringCase(entry.name, ".ssc"));
    });
}

// Turns the work of each step of an import into one share, and passes on the wish to stop.
class ImportProgress {
public:
    ImportProgress(const std::vector<ZipEntry>& entries, const Progress& watch) : watch_(watch) {
        for (const ZipEntry& entry : entries) total_ += kBytesLikeAFile + entry.size;
    }

    Status addFile() { return addBytes(kBytesLikeAFile); }
    Status addBytes(std::uint64_t bytes) {
        done_ += bytes;
        if (!watch_ || watch_(static_cast<double>(done_) / static_cast<double>(total_))) return {};
        return Error{msg("import.stopped")};
    }
    Status check() { return addBytes(0); }

private:
    // Making a file takes about as long as unpacking so many bytes.
    static constexpr std::uint64_t kBytesLikeAFile = 100'000;

    const Progress& watch_;
    std::uint64_t total_ = 0;
    std::uint64_t done_ = 0;
};

Status unpackToFile(const FileSystem& disk, const ImportSource& source, const ZipEntry& entry,
                    const fs::path& file, ImportProgress& progress) {
    if (Status goesOn = progress.addFile(); !goesOn) return goesOn;
    return disk.write(file, [&](const ByteSink& write) {
        return source.unpack(entry, [&](std::string_view piece) {
            const Status written = write(piece);
            return written ? progress.addBytes(piece.size()) : written;
        });
    });
}

Status unpackAll(const FileSystem& disk, const ImportSource& source, const fs::path& folder,
                 ImportProgress& progress) {
    fs::path made;
    for (const ZipEntry& entry : source.entries) {
        const fs::path file = folder / pathFromUtf8(entry.name);
        Status status = std::exchange(made, file.parent_path()) == file.parent_path()
                            ? Status{}
                            : disk.createFolder(made);
        if (status) status = unpackToFile(disk, source, entry, file, progress);
        if (!status) return named(entry.name, status.error());
    }
    return {};
}

// Importing again brings back files that were deleted or emptied, and leaves edited ones alone.
Status restoreLostFiles(const FileSystem& disk, const std::vector<ZipEntry>& entries, const fs::path& from,
                        const fs::path& to, ImportProgress& progress) {
    for (const ZipEntry& entry : entries) {
        if (Status goesOn = progress.check(); !goesOn) return goesOn;
        const fs::path name = pathFromUtf8(entry.name);
        if (const Result<FolderEntry> file = disk.stat(to / name); file && file->size > 0) continue;
        if (Status made = disk.createFolder((to / name).parent_path()); !made) return made;
        if (Status moved = disk.move(from / name, to / name); !moved) return moved;
    }
    return {};
}

std::vector<MapSighting> findPlayableMaps(const FileSystem& disk, Imported& imported,
                                          ImportProgress& progress) {
    const std::vector<IndexedFolder> read =
        readWholeSource(folderSource(imported.folder, disk), StopToken([&] { return !progress.check(); }));
    std::vector<const IndexedFolder*> found;
    found.reserve(read.size());
    for (const IndexedFolder& folder : read) {
        found.push_back(&folder);
        if (!folder.sets.empty() && folder.sets.front()->unmade())
            imported.unmade = folder.sets.front()->maps.front().key;
    }
    std::vector<MapSighting> maps = sightingsIn(read);
    for (const MapSighting& map : maps) imported.maps.push_back(map.key);
    if (imported.maps.empty()) imported.warnings.push_back(msg("import.no_4_key_maps"));
    for (const SkippedFiles& skipped : countRefusals(found)) {
        imported.warnings.push_back(msg("import.left_out", formatGrouped(skipped.count), skipped.reason));
    }
    return maps;
}

}  // namespace

ArchiveKind archiveKindOf(const fs::path& path) {
    const std::string name = utf8(path);
    if (endsWithIgnoringCase(name, ".osk")) return ArchiveKind::Skin;
    for (const std::string_view ending : {".osz", ".olz", ".smzip", ".zip", ".qp", ".mcz"}) {
        if (endsWithIgnoringCase(name, ending)) return ArchiveKind::Set;
    }
    return ArchiveKind::None;
}

Result<Imported> Importer::import(const fs::path& archive, const Progress& watch,
                                  const std::string& temporary) {
    const std::string fileName = utf8(archive.filename());
    Result<ImportSource> source = formatOfFile(fileName) || unreadFormatOf(fileName)
                                      ? chartToImport(data_.files(), archive)
                                      : archiveToImport(data_.files(), archive);
    if (!source) return source.error();
    const bool skin = archiveKindOf(archive) == ArchiveKind::Skin;
    const fs::path parent = skin ? data_.skins() : data_.songs();
    const auto isImported = [&](const ArchiveLayout& each) {
        return find(parent, manifestOf(each.entries).hashOfFiles()).has_value();
    };
    const bool firstInParent = !namesByMark_.contains(parent);
    ArchiveLayout layout =
        layOutImport(source->entries, codePageOfArchive(fileName), data_.platform(), isImported);
    const std::vector<ZipEntry>& entries = source->entries = std::move(layout.entries);
    if (entries.empty()) return Error{msg("import.no_files")};
    if (const Status playable = skin ? Status() : checkForCharts(entries, layout.warnings); !playable)
        return playable.error();

    // A simfile without a title goes by its folder's name. One too long for an import's folder stays below
    // that.
    const std::string song = !skin && isLoneSimfileSong(entries) ? layout.innermostTopFolder : "";
    const std::uint64_t contentHash = manifestOf(entries).hashOfFiles();
    const std::optional<fs::path> earlier = find(parent, contentHash);
    const bool keepsFolder = song.size() > kLongestImportName && storableName(song) == song &&
                             (!earlier || data_.files().isFolder(*earlier / pathFromUtf8(song)));
    if (keepsFolder) {
        for (ZipEntry& entry : source->entries) entry.name.insert(0, song + '/');
    }

    if (const Status made = data_.files().createFolder(parent); !made)
        return named(utf8(parent), made.error());
    ImportProgress progress(entries, watch);
    const StopToken stop([&] { return !progress.check(); });
    if (firstInParent) data_.removeStaleTemporaries(parent, stop);
    const fs::path staging = parent / temporary;
    const Status unpacked = unpackAll(data_.files(), *source, staging, progress);
    Result<Imported> imported =
        unpacked ? moveIntoPlace(staging, song.empty() ? utf8(archive.stem()) : song, contentHash, stop)
                 : unpacked.error();
    if (imported && imported->alreadyThere) {
        const Status restored = restoreLostFiles(data_.files(), entries, staging, imported->folder, progress);
        if (!restored) imported = named(utf8(imported->folder), restored.error());
    }
    if (!imported || imported->alreadyThere) data_.remove(staging);
    if (!imported) return imported;
    imported->warnings = std::move(layout.warnings);
    if (skin) return imported;
    Manifest manifest = manifestOf(entries);
    manifest.maps = findPlayableMaps(data_.files(), *imported, progress);
    // The next start takes it up again, so that an update is not left beside the old import.
    if (const Status goesOn = progress.check(); !goesOn) return goesOn.error();
    enlist(std::move(manifest), *imported, stop);
    if (const Status goesOn = progress.check(); !goesOn) return goesOn.error();
    return imported;
}

}  // namespace koolkey
