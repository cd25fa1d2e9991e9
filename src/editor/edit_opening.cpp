#include <algorithm>

#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/osu/osu_outline.h"
#include "chart/set_sounds.h"
#include "editor/conversion.h"
#include "editor/details.h"
#include "editor/edit_files.h"
#include "library/chosen_names.h"
#include "library/import.h"
#include "library/music_link.h"
#include "workshop/recipe_book.h"

namespace koolkey {
namespace {

// Gives nothing for a folder that is not among the data folder's songs.
std::optional<std::string> nameAmongSongs(const DataFolder& data, std::filesystem::path folder) {
    std::string name;
    for (folder = absolutePath(folder); folder.has_relative_path(); folder = folder.parent_path()) {
        if (!name.empty() && data.files().isSameFile(folder, data.songs())) return name.substr(1);
        const std::string part = utf8(folder.filename());
        if (part == "..") break;
        if (!part.empty() && part != ".") name.insert(0, '/' + part);
    }
    return std::nullopt;
}

// Gives nothing if the map is not in one of these .osu files, or that has changed since it was loaded.
std::optional<std::pair<Folder::File, std::string>> osuFileOf(const LoadedMap& map, const Folder& set) {
    const ChartFormat& osu = formatToTry(".osu");
    for (const Folder::File& file : set.files()) {
        if (map.format != &osu || formatOfFile(file.name) != &osu || containsText(file.name, "/")) continue;
        Result<std::string> bytes = file.read(kLargestMapBytes);
        if (bytes && mapKeyOf(*bytes) == map.key) return std::pair(file, std::move(*bytes));
    }
    return std::nullopt;
}

// A map that was just made of a listed song is loaded from memory, though it may have been stored since.
Folder storedSetOf(const DataFolder& data, const LoadedMap& map) {
    const std::optional<MapKey> song = songOfMusicLink(map.chart.info.audioFile);
    const auto folder = song ? Importer(data).find(data.songs(), song->value) : std::nullopt;
    return folder ? Folder::onDisk(data.files(), *folder) : Folder();
}

// The editor shows the names that song select does.
void takeChosenNames(std::string& bytes, const Folder& set) {
    const std::optional<ChosenNames> names = ChosenNames::read(set.find(ChosenNames::kFileName));
    if (!names) return;
    OsuText text(bytes);
    ChartInfo info = text.info();
    names->applyTo(info);
    setSongNames(text, info);
    bytes = text.bytes();
}

// The copies of one song's maps share a folder.
std::string folderForCopyOf(const LoadedMap& map) {
    constexpr std::size_t kLongestName = 50;
    const ChartInfo& info = map.chart.info;
    return std::string(kEditedSongs) + storablePrefix(info.artist + " - " + info.title, kLongestName) + ' ' +
           formatHex(Hash().add(map.setKey()).value()).substr(0, 8);
}

std::string newDraftName() {
    return formatHex(Hash().add(temporaryName()).value()) + ".dat";
}

}  // namespace

bool isOwnSet(const DataFolder& data, const std::filesystem::path& folder) {
    const std::optional<std::string> name = nameAmongSongs(data, folder);
    return name && (name->starts_with(kEditedSongs) || data.files().exists(folder / kRecipeBookName));
}

Result<OpenedEdit> openForEditing(const DataFolder& data, const LoadedMap& map, EditPurpose purpose) {
    OpenedEdit edit{
        .target = {.folder = folderForCopyOf(map),
                   .origin = Hash().add(map.key.value).add(static_cast<std::uint64_t>(purpose)).value()},
        .owner = map.folder,
        .isCopy = true,
        .draftName = newDraftName()};
    Folder set = storedSetOf(data, map);
    auto found = osuFileOf(map, set);
    if (!found) found = osuFileOf(map, set = map.folder);
    if (found) {
        const auto& [file, bytes] = *found;
        takeChosenNames(edit.text = bytes, set);
        edit.files = filesUsedByOsu(*decodeText(bytes), map.folder);
        if (const Folder::File* music = findMusic(map.folder, map.chart.info))
            edit.files.emplace(edit.music = music->name, *music);
        edit.isCopy = file.path.empty() || !isOwnSet(data, file.path.parent_path());
        if (!edit.isCopy) edit.target.folder = *nameAmongSongs(data, file.path.parent_path());
        if (!edit.isCopy && purpose == EditPurpose::ThisMap) {
            edit.target.file = file.name;
            edit.target.onDisk = Hash().add(bytes).value();
            return edit;
        }
    } else {
        Result<ConvertedMap> converted = convertToOsu(map);
        if (!converted) return converted.error();
        edit.text = std::move(converted->text);
        edit.files = std::move(converted->files);
        edit.music = outlineOsu(edit.text).info.audioFile;
        if (purpose == EditPurpose::ThisMap) edit.losses = std::move(converted->losses);
    }
    OsuText text(edit.text);
    resetOnlineIds(text);
    if (purpose == EditPurpose::NewDifficulty) clearForNewDifficulty(text, tr("editor.new_name"));
    edit.text = text.bytes();
    return edit;
}

OpenedEdit openDraft(const DataFolder& data, const EditDraft& draft, const OpenedEdit& fresh) {
    OpenedEdit edit{.target = draft.target,
                    .text = draft.text,
                    .owner = fresh.owner,
                    .music = fresh.music,
                    .draftName = draft.name,
                    .restored = true};
    const Folder set = Folder::onDisk(data.files(), data.songs() / pathFromUtf8(draft.target.folder));
    for (const Folder::File& file : set.files()) edit.files.emplace(file.name, file);
    if (const Folder::File* music = findMusic(set, OsuText(draft.text).info()))
        edit.files.emplace(edit.music = music->name, *music);
    edit.files.insert(fresh.files.begin(), fresh.files.end());
    return edit;
}

std::optional<EditDraft> draftFor(const DataFolder& data, const EditTarget& target) {
    for (EditDraft& draft : listDrafts(data)) {
        if (draft.target.folder == target.folder && draft.target.file == target.file &&
            (!target.file.empty() || draft.target.origin == target.origin))
            return std::move(draft);
    }
    return std::nullopt;
}

}  // namespace koolkey
