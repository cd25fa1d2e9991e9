#include "unfinished_imports.h"

#include "base/files.h"
#include "base/hash.h"
#include "store/stored_format.h"

namespace koolkey {
namespace {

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

}  // namespace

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
    return named(names, Error{"The import is unfinished. Open the archive again to import it."});
}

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
        if (!opened) continue;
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

}  // namespace koolkey
