#include "library/import_queue.h"
#include "base/hash.h"
#include "store/stored_format.h"

namespace koolkey {
namespace {

// What a run that ended during an import leaves to the next.
struct UnfinishedImports {
    std::vector<std::filesystem::path> archives;       // Songs that wait for maps are among them.
    std::vector<std::filesystem::path> staleTempDirs;  // Temporary folders among the songs or skins.
};

constexpr StoredFormat kImportNoteFormat{"KoolkeyQ", 1};
constexpr std::string_view kImportNoteExtension = ".queue";

std::filesystem::path importNotesFolder(const DataFolder& data) {
    return data.root() / "imports";
}

std::vector<std::string> readNotedTexts(FieldReader& in) {
    std::vector<std::string> texts(in.count(sizeof(std::uint32_t)));
    for (std::string& text : texts) text = in.text();
    return texts;
}

// Each run writes a file of its own, unless there is nothing to note.
Status noteUnfinishedImports(const DataFolder& data, const UnfinishedImports& unfinished) {
    if (unfinished.archives.empty() && unfinished.staleTempDirs.empty()) return {};
    FieldWriter out = kImportNoteFormat.begin();
    std::string names;
    out.count(unfinished.archives.size());
    for (const std::filesystem::path& archive : unfinished.archives) {
        out.text(utf8(archive));
        names += (names.empty() ? "" : ", ") + utf8(archive.filename());
    }
    out.count(unfinished.staleTempDirs.size());
    for (const std::filesystem::path& folder : unfinished.staleTempDirs) out.text(utf8(folder.filename()));

    const std::string bytes = StoredFormat::finish(std::move(out));
    const std::string name = formatHex(Hash().add(bytes).value()) + std::string(kImportNoteExtension);
    if (data.save(importNotesFolder(data) / name, bytes) || names.empty()) return {};
    return named(names, Error{msg("import.unfinished")});
}

// Removes the notes that it reads, so that an archive is taken up by one copy, and once.
UnfinishedImports takeUnfinishedImports(const DataFolder& data) {
    UnfinishedImports unfinished;
    const Result<std::vector<FolderEntry>> notes = data.files().list(importNotesFolder(data));
    if (!notes) return unfinished;
    for (const FolderEntry& note : *notes) {
        if (!note.name.ends_with(kImportNoteExtension)) continue;
        const std::filesystem::path file = importNotesFolder(data) / pathFromUtf8(note.name);
        const Result<std::string> bytes = data.files().read(file, 16 * kMegabyte);

        if (!bytes || kImportNoteFormat.isNewer(*bytes) || !data.files().remove(file)) continue;
        std::optional<StoredFormat::Opened> opened = kImportNoteFormat.open(*bytes);
        if (!opened) {
            kImportNoteFormat.salvage(*bytes, [&](StoredFormat::Opened& item) {
                const std::string_view path = item.fields.text();
                item.fields.require(path.find('\0') == std::string_view::npos &&
                                    pathFromUtf8(path).is_absolute());
                if (!item.fields.failed()) unfinished.archives.push_back(pathFromUtf8(path));
            });
            continue;
        }
        for (const std::string& archive : readNotedTexts(opened->fields))
            unfinished.archives.push_back(pathFromUtf8(archive));
        for (const std::string& name : readNotedTexts(opened->fields)) {
            // Whatever a note says, only our own temporaries are removed.
            if (!isTemporaryName(name) || name.find_first_of("/\\") != std::string::npos) continue;
            for (const std::filesystem::path& parent : {data.songs(), data.skins()})
                unfinished.staleTempDirs.push_back(parent / pathFromUtf8(name));
        }
    }
    return unfinished;
}

}  // namespace

void ImportQueue::takeUpUnfinished(std::function<void(const std::filesystem::path&)> onSong) {
    const auto work = [data = data_](Job& job) {
        const UnfinishedImports unfinished = takeUnfinishedImports(data);
        for (const std::filesystem::path& folder : unfinished.staleTempDirs) data.remove(folder, job.stop);
        for (const std::filesystem::path& parent : {data.root(), data.songs(), data.skins()})
            data.removeStaleTemporaries(parent, job.stop);
        return unfinished.archives;
    };
    queue_.add(work, [this, onSong = std::move(onSong)](const std::vector<std::filesystem::path>& files) {
        for (const std::filesystem::path& file : files) {
            const bool isSong = onSong && archiveKindOf(file) == ArchiveKind::None;
            isSong ? onSong(file) : add(file);
        }
    });
    // The map maker writes into the sets' own folders. There may be thousands, so no import waits for this.
    sweep_.add([data = data_](Job& job) {
        const Result<std::vector<FolderEntry>> sets = data.files().list(data.songs());
        for (const FolderEntry& set : sets ? *sets : std::vector<FolderEntry>()) {
            if (!job.stop.stopRequested() && !contentMarkIn(set.name).empty())
                data.removeStaleTemporaries(data.songs() / pathFromUtf8(set.name));
        }
    });
}

void ImportQueue::add(const std::filesystem::path& archive) {
    if (pending_.empty()) importer_ = std::make_shared<Importer>(data_);
    pending_.push_back({absolutePath(archive), temporaryName()});
    if (stopped_) return;
    const auto work = [importer = importer_, pending = pending_.back()](Job& job) {
        return importer->import(
            pending.archive, [&job](double share) { return job.advance(share); }, pending.temporary);
    };
    queue_.add(work, [this](const Result<Imported>& imported) {
        if (stopped_ && !imported) return;
        const Pending done = std::move(pending_.front());
        pending_.pop_front();
        onImported_(done.archive, imported);
    });
}

std::optional<ImportQueue::State> ImportQueue::state() const {
    if (pending_.empty()) return std::nullopt;
    return State{pending_.front().archive, queue_.progress(), pending_.size() - 1};
}

void ImportQueue::stop() {
    stopped_ = true;
    queue_.stop();
}

std::function<Status(Warnings&)> ImportQueue::noteUnfinished(
    const std::vector<std::filesystem::path>& songs) const {
    UnfinishedImports unfinished;
    for (const Pending& each : pending_) unfinished.archives.push_back(each.archive);
    for (const std::filesystem::path& song : songs) unfinished.archives.push_back(absolutePath(song));
    if (!pending_.empty()) unfinished.staleTempDirs.emplace_back(pending_.front().temporary);
    return [data = data_, unfinished](Warnings&) { return noteUnfinishedImports(data, unfinished); };
}

}  // namespace koolkey
