#include <algorithm>

#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/osu/osu_outline.h"
#include "chart/set_sounds.h"
#include "editor/conversion.h"
#include "editor/details.h"
#include "editor/edit_files.h"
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

// Gives nothing if the map is not in a 4-key .osu file, or that has changed since it was loaded.
std::optional<std::pair<Folder::File, std::string>> osuFileOf(const LoadedMap& map) {
    const ChartFormat& osu = formatToTry(".osu");
    for (const Folder::File& file : map.folder.files()) {
        if (map.format != &osu || formatOfFile(file.name) != &osu || containsText(file.name, "/")) continue;
        Result<std::string> bytes = file.read(kLargestMapBytes);
        if (bytes && mapKeyOf(*bytes) == map.key && osu.read(*bytes).front().chart)
            return std::pair(file, std::move(*bytes));
    }
    return std::nullopt;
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

Result<OpenedEdit> openForEditing(const DataFolder& data, const LoadedMap& map, EditPurpose purpose,
                                  const SystemCodecs& codecs) {
    OpenedEdit edit{
        .target = {.folder = folderForCopyOf(map),
                   .origin = Hash().add(map.key.value).add(static_cast<std::uint64_t>(purpose)).value()},
        .owner = map.folder,
        .isCopy = true,
        .draftName = newDraftName()};
    if (const auto found = osuFileOf(map)) {
        const auto& [file, bytes] = *found;
        edit.text = bytes;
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
        Result<ConvertedMap> converted = convertToOsu(map, codecs);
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

OpenedEdit openDraft(const DataFolder& data, const EditDraft& draft) {
    OpenedEdit edit{.target = draft.target, .text = draft.text, .draftName = draft.name, .restored = true};
    const Folder set = Folder::onDisk(data.files(), data.songs() / pathFromUtf8(draft.target.folder));
    for (const Folder::File& file : set.files()) edit.files.emplace(file.name, file);
    if (const Folder::File* music = findMusic(set, OsuText(draft.text).info()))
        edit.files.emplace(edit.music = music->name, *music);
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
