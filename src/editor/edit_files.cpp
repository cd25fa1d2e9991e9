#include "editor/edit_files.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/osu/osu_outline.h"
#include "library/chosen_names.h"
#include "library/song_source.h"
#include "store/replace_file.h"
#include "workshop/add_song.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kLargestDraftBytes = 2 * kLargestMapBytes;

// Temporaries, and files that were set aside, end otherwise.
bool isDraftName(std::string_view name) {
    return name.ends_with(".dat");
}

std::filesystem::path draftsFolder(const DataFolder& data) {
    return data.root() / "editor" / "unsaved";
}

std::filesystem::path backupsFolder(const DataFolder& data, const EditTarget& target) {
    return data.root() / "editor" / "backups" / formatHex(Hash().add(target.folder).add(target.file).value());
}

// A name from a stored file must not lead out of its folder.
bool staysInside(std::string_view name) {
    return name.find_first_of(kFolderSeparator == '/' ? "" : "\\:") == std::string_view::npos &&
           std::ranges::none_of(split(name, '/'),
                                [](std::string_view part) { return part.empty() || part == ".."; });
}

ChartInfo infoOfOsu(const std::string& bytes) {
    const Result<std::string> text = decodeText(bytes);
    return outlineOsu(text ? *text : bytes).info;
}

Status copyWhole(const DataFolder& data, const Folder::File& from, const std::filesystem::path& to) {
    return from.path.empty() ? data.save(to, from.bytes)
                             : replaceFile(data.files(), to, from.disk->stream(from.path));
}

}  // namespace

std::string EditDraft::encode() const {
    FieldWriter fields = kFormat.begin();
    fields.text(target.folder).text(target.file).number(target.onDisk).number(target.origin).text(text);
    return StoredFormat::finish(std::move(fields));
}

std::optional<EditDraft> EditDraft::decode(std::string_view bytes) {
    std::optional<StoredFormat::Opened> opened = kFormat.open(bytes);
    if (!opened) return std::nullopt;
    FieldReader& in = opened->fields;
    EditDraft draft{{std::string(in.text()), std::string(in.text()), in.number<std::uint64_t>(),
                     in.number<std::uint64_t>()},
                    std::string(in.text())};
    in.require(staysInside(draft.target.folder) &&
               (draft.target.file.empty() || staysInside(draft.target.file)));
    return in.failed() ? std::nullopt : std::optional(std::move(draft));
}

std::vector<EditDraft> listDrafts(const DataFolder& data) {
    std::vector<EditDraft> drafts;
    for (const Folder kept = Folder::onDisk(data.files(), draftsFolder(data));
         const Folder::File& file : kept.files()) {
        if (!isDraftName(file.name)) continue;
        const Result<std::string> bytes = file.read(kLargestDraftBytes);
        if (std::optional<EditDraft> draft = bytes ? EditDraft::decode(*bytes) : std::nullopt)
            drafts.emplace_back(std::move(*draft)).name = file.name;
    }
    return drafts;
}

Warnings setAsideDamagedDrafts(const DataFolder& data) {
    Warnings warnings;
    for (const Folder kept = Folder::onDisk(data.files(), draftsFolder(data));
         const Folder::File& file : kept.files()) {
        if (!isDraftName(file.name)) continue;
        const Result<std::string> bytes = file.read(kLargestDraftBytes);
        if (!bytes || EditDraft::kFormat.isNewer(*bytes) || EditDraft::decode(*bytes)) continue;
        if (const Status moved = data.setAside(file.path, warnings); !moved)
            warnings.push_back(named(utf8(file.path), moved.error()).message);
    }
    return warnings;
}

void discardDraft(const DataFolder& data, const std::string& name, const EditTarget& target) {
    const std::filesystem::path file = draftsFolder(data) / pathFromUtf8(name);
    if (!data.files().exists(file) || !data.remove(file)) return;
    if (!target.file.empty() || !target.folder.starts_with(kEditedSongs)) return;
    const std::filesystem::path folder = data.songs() / pathFromUtf8(target.folder);
    const Result<std::vector<FolderEntry>> entries = data.files().list(folder);
    const auto isMap = [](const FolderEntry& entry) { return formatOfFile(entry.name) != nullptr; };
    const auto isThere = [&](const EditDraft& other) { return other.target.folder == target.folder; };
    if (entries && std::ranges::none_of(*entries, isMap) && std::ranges::none_of(listDrafts(data), isThere))
        data.remove(folder);
}

bool isEditedCopy(const DataFolder& data, const std::string& setFolder) {
    const std::string root = folderSourceRoot(data.songs() / kEditedSongs);
    return setFolder.starts_with(root) &&
           setFolder.find(kFolderSeparator, root.size()) == setFolder.size() - 1;
}

Result<int> recycleEditedCopy(const DataFolder& data, const std::string& setFolder,
                              const std::set<std::string>& maps) {
    const std::filesystem::path folder = pathFromUtf8(setFolder).parent_path();
    const Folder all = Folder::onDisk(data.files(), folder);
    const auto stays = [&](const Folder::File& file) {
        return formatOfFile(file.name) && !maps.contains(file.name);
    };
    const auto isThere = [&](const EditDraft& draft) {
        return draft.target.folder == std::string(kEditedSongs) + utf8(folder.filename());
    };
    const bool needed =
        std::ranges::any_of(all.files(), stays) || std::ranges::any_of(listDrafts(data), isThere);
    std::vector<std::filesystem::path> going;
    if (!needed) going.push_back(folder);
    for (const Folder::File& file : all.files()) {
        if (needed && maps.contains(file.name)) going.push_back(file.path);
    }
    for (const std::filesystem::path& path : going) {
        if (const Status gone = data.platform().recycle(path); !gone) return named(utf8(path), gone.error());
    }
    return needed ? static_cast<int>(all.files().size() - going.size()) : 0;
}

std::vector<Backup> listBackups(const DataFolder& data, const EditTarget& target) {
    Result<std::vector<FolderEntry>> entries = data.files().list(backupsFolder(data, target));
    if (!entries) return {};
    std::ranges::sort(*entries, std::ranges::greater(), &FolderEntry::name);
    std::vector<Backup> backups;
    for (const FolderEntry& entry : *entries) {
        if (entry.name.ends_with(".osu"))
            backups.push_back({backupsFolder(data, target) / pathFromUtf8(entry.name), entry.created});
    }
    return backups;
}

EditStore::EditStore(DataFolder data, const OpenedEdit& opened)
    : data_(std::move(data)),
      target_(opened.target),
      owner_(opened.owner),
      uncopied_(opened.files),
      storyboard_(storyboardFileOf(infoOfOsu(opened.text))),
      draftName_(opened.draftName) {}

std::filesystem::path EditStore::folder() const {
    return data_.songs() / pathFromUtf8(target_.folder);
}

// Music that was only lent to the set is copied too, so that an edited map never loses it. The files are
// looked for each time, since the folder goes with a draft that is dropped.
Status EditStore::copyFiles(Warnings& warnings) {
    for (auto each = uncopied_.begin(); each != uncopied_.end();) {
        const std::string name = storableName(each->first);
        const std::filesystem::path to = folder() / pathFromUtf8(name);
        const Status copied = data_.files().exists(to) ? Status() : copyWhole(data_, each->second, to);
        if (!copied && !copied.error().notFound) return named(name, copied.error());
        if (!copied) warnings.push_back(named(name, copied.error()).message);
        each = copied ? std::next(each) : uncopied_.erase(each);
    }
    return {};
}

// The draft comes first, since it is the only part that cannot be had again.
Status EditStore::keepDraft(const std::string& text, Warnings& warnings) {
    const Status kept =
        data_.save(draftsFolder(data_) / pathFromUtf8(draftName_), EditDraft{target_, text}.encode());
    return kept ? copyFiles(warnings) : kept;
}

std::string EditStore::freeNameFor(const ChartInfo& info) const {
    const std::string stem = storablePrefix(info.artist + " - " + info.title, 60) + " (" +
                             storablePrefix(info.creator, 20) + ") [" + storablePrefix(info.version, 35) +
                             ']';
    for (int number = 1;; ++number) {
        const std::string name =
            storableName(stem + (number > 1 ? " (" + std::to_string(number) + ')' : "") + ".osu");
        if (!data_.files().exists(folder() / pathFromUtf8(name))) return name;
    }
}

Status EditStore::backUp(const std::string& bytes) const {
    const std::vector<Backup> earlier = listBackups(data_, target_);
    const std::int64_t last =
        earlier.empty() ? 0 : parseInteger(utf8(earlier.front().file.stem())).value_or(0);
    // The names have one length, so that they sort as numbers.
    const std::string name = std::to_string(std::max<std::int64_t>(last, 1'000'000) + 1) + ".osu";
    const Status saved = data_.save(backupsFolder(data_, target_) / name, bytes);
    for (std::size_t i = kBackups - 1; saved && i < earlier.size(); ++i) data_.remove(earlier[i].file);
    return saved;
}

// Names that were chosen in song select would hide those that are set here, so the latest choice renames the
// song.
Status EditStore::carryNames(const ChartInfo& info, const Result<std::string>& old) const {
    const Folder::File file{"", folder() / ChosenNames::kFileName, {}, &data_.files()};
    const std::optional<ChosenNames> chosen = ChosenNames::read(&file);
    if (!chosen) return {};
    const auto namesOf = [](const ChartInfo& each) {
        return std::pair(each.titleUnicode.empty() ? each.title : each.titleUnicode,
                         each.artistUnicode.empty() ? each.artist : each.artistUnicode);
    };
    ChartInfo listed = info;
    chosen->applyTo(listed);
    const auto names = namesOf(info);
    if (names == namesOf(listed) || (old && names == namesOf(infoOfOsu(*old)))) return {};
    return renameSet(data_, folderText(folder()), {names.first, names.second});
}

Result<bool> EditStore::save(const std::string& text, IfChanged ifChanged, Warnings& warnings) {
    if (text.size() > kLargestMapBytes) return Error{msg("editor.too_large")};
    if (const Status copied = copyFiles(warnings); !copied) return copied.error();
    const auto lock = data_.lock();
    if (!lock) return lock.error();
    const ChartInfo info = infoOfOsu(text);
    EditTarget target = target_;
    if (target.file.empty() || ifChanged == IfChanged::SaveBeside) target.file = freeNameFor(info);
    const std::filesystem::path file = folder() / pathFromUtf8(target.file);

    const Result<std::string> old = data_.files().read(file, kLargestMapBytes);
    if (!old && !old.error().notFound) return named(target.file, old.error());
    if (old && *old != text) {
        if (ifChanged == IfChanged::Ask && Hash().add(*old).value() != target.onDisk) return false;
        if (const Status kept = backUp(*old); !kept) return kept.error();
    }
    // osu! finds a storyboard by the song's names, so one that is renamed needs it under the new ones.
    const std::filesystem::path storyboard = folder() / pathFromUtf8(storableName(storyboard_));
    const std::filesystem::path renamed = folder() / pathFromUtf8(storableName(storyboardFileOf(info)));
    if (data_.files().exists(storyboard) && !data_.files().exists(renamed)) {
        if (const Status copied = copyWhole(data_, {"", storyboard, {}, &data_.files()}, renamed); !copied)
            return copied.error();
    }
    if (const Status saved = data_.save(file, text); !saved) return named(target.file, saved.error());
    if (const Status carried = carryNames(info, old); !carried) warnings.push_back(carried.error().message);
    target.onDisk = Hash().add(text).value();
    target_ = target;
    uncopied_.clear();
    dropDraft();
    return true;
}

}  // namespace koolkey
