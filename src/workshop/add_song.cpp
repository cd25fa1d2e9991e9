#include "workshop/add_song.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "chart/set_sounds.h"
#include "chart/stars.h"
#include "library/import.h"
#include "library/music_link.h"
#include "workshop/new_files.h"
#include "workshop/recipe_book.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

struct PresentMap {
    fs::path file;
    std::string name;
    SharedMap map;
};

std::uint64_t contentHashOf(StreamSum music) {
    return Hash().add(music.size).add(music.crc).value();
}

// Those that can be played with their music, easiest first.
std::vector<PresentMap> mapsPresentIn(const FileSystem& disk, const fs::path& folder) {
    const Folder set = Folder::onDisk(disk, folder);
    std::vector<PresentMap> maps;
    for (const Folder::File& file : set.files()) {
        if (!formatOfFile(file.name)) continue;
        const Result<SharedMap> map = loadMap(chartInSet(set, file.name));
        if (map && (findMusic(set, (*map)->chart.info) || songOfMusicLink((*map)->chart.info.audioFile)))
            maps.push_back({file.path, file.name, *map});
    }
    std::ranges::stable_sort(maps, {},
                             [](const PresentMap& each) { return starRating(each.map->chart, {}); });
    return maps;
}

// The second release recorded only the keys of the maps that it made, so their names and the folder's mark
// have to tell.
Manifest recoverMadeSet(const FileSystem& disk, const fs::path& folder, const RecipeBook& book) {
    Manifest manifest;
    const auto add = [&](const std::string& name, bool isMusic) {
        const Result<StreamSum> sum = sumOf(disk.stream(folder / pathFromUtf8(name)));
        if (sum && (!isMusic || contentMarkOf(contentHashOf(*sum)) == contentMarkIn(utf8(folder.filename()))))
            manifest.files[name] = *sum;
    };
    add(std::string(kRecipeBookName), false);
    for (const PresentMap& present : mapsPresentIn(disk, folder)) {
        const ChartInfo& info = present.map->chart.info;
        if (!book.contains(present.map->key) || present.file != folder / pathFromUtf8(composedFileName(info)))
            continue;
        add(composedFileName(info), false);
        if (!manifest.files.contains(info.audioFile)) add(info.audioFile, true);
        if (info.backgroundFile.starts_with("cover.")) add(info.backgroundFile, false);
    }
    return manifest;
}

// Adds what was just written into a set's folder to the manifest, and removes the maps that it replaces.
void recordFiles(const DataFolder& data, const fs::path& top, Manifest manifest, AddedSong& added,
                 const std::vector<MapKey>& replaceable) {
    const std::string prefix = folderPrefix(folderText(top), folderText(added.folder));
    for (const auto& [name, sum] : added.made->written) manifest.files[prefix + name] = sum;
    for (const PresentMap& present :
         replaceable.empty() ? std::vector<PresentMap>() : mapsPresentIn(data.files(), added.folder)) {
        const MapKey key = present.map->key;
        if (std::ranges::count(replaceable, key) == 0 || std::ranges::count(added.maps, key) > 0) continue;
        const std::string name = prefix + present.name;
        if (manifest.holds({name, present.file, {}, &data.files()}) && data.files().remove(present.file))
            manifest.files.erase(name);
    }
    if (const Status saved = saveManifest(data, top, manifest); !saved)
        added.made->warnings.push_back(saved.error().message);
}

// A set that is about to be written.
struct SetToPlace {
    std::string title;
    std::string artist;
    std::uint64_t contentHash = 0;
    std::function<Result<SongSetFiles>(const fs::path& folder)> writeInto;
    bool onlyIfNew = false;  // If the song has maps already, they are given instead.
};

Result<AddedSong> writeWithRecipes(const DataFolder& data, const fs::path& folder, const SetToPlace& set) {
    Result<SongSetFiles> made = set.writeInto(folder);
    if (!made) return made.error();
    AddedSong added{.folder = folder, .title = set.title, .made = std::move(*made)};
    RecipeBook book = loadRecipeBook(data.files(), folder);
    for (const auto& [key, recipe] : added.made->recipes) book[key] = recipe;
    for (const ComposedMap& map : added.made->maps) added.maps.push_back(mapKeyOf(map.text));
    if (const Status saved = saveRecipeBook(data, folder, book); !saved) {
        added.made->warnings.push_back(named(std::string(kRecipeBookName), saved.error()).message);
    } else {
        added.made->written[std::string(kRecipeBookName)] = *sumOf(streamOfBytes(recipeBookBytes(book)));
    }
    return added;
}

Result<AddedSong> placeSet(const DataFolder& data, const SetToPlace& set, const std::optional<Remake>& remake,
                           const Progress& watch) {
    std::optional<fs::path> top = remake ? importFolderOf(data, remake->folder) : std::nullopt;
    const std::optional<fs::path> folder = top ? pathFromUtf8(remake->folder).parent_path()
                                               : (top = Importer(data).find(data.songs(), set.contentHash));
    if (folder) {
        const std::vector<PresentMap> present =
            set.onlyIfNew ? mapsPresentIn(data.files(), *folder) : std::vector<PresentMap>();
        if (present.empty()) {
            data.removeStaleTemporaries(*folder);
            Manifest manifest = ownFilesIn(data, *top).value_or(Manifest());
            Result<AddedSong> added = writeWithRecipes(data, *folder, set);
            if (added)
                recordFiles(data, *top, std::move(manifest), *added,
                            remake ? remake->replaceable : std::vector<MapKey>());
            return added;
        }
        AddedSong earlier{*folder, present.front().map->chart.info.titleUnicode};
        for (const PresentMap& each : present) earlier.maps.push_back(each.map->key);
        return earlier;
    }

    const fs::path staging = data.songs() / temporaryName();
    Result<AddedSong> added = writeWithRecipes(data, staging, set);
    if (!added) return added;
    const Result<Imported> placed =
        Importer(data).moveIntoPlace(staging, set.artist + " - " + set.title, set.contentHash,
                                     StopToken([&] { return watch && !watch(1); }));
    data.remove(staging);
    if (!placed) return placed.error();
    added->folder = placed->folder;
    if (!placed->alreadyThere) recordFiles(data, added->folder, {}, *added, {});
    return added;
}

}  // namespace

Result<AddedSong> addSong(const DataFolder& data, const fs::path& file, const std::optional<Remake>& remake,
                          const SystemCodecs& codecs, const Progress& watch, const Recipes& unlessRemade) {
    Result<Song> song = readSong(data.files(), file, codecs, watch);
    if (!song) return song.error();
    if (remake) {
        song->tags.title = remake->title;
        song->tags.artist = remake->artist;
    }
    const auto write = [&](const fs::path& folder) {
        return makeSongSet(*song, remake ? Recipes(remake->recipe) : unlessRemade, folder, codecs,
                           data.files(), watch);
    };
    return placeSet(data, {song->tags.title, song->tags.artist, contentHashOf(song->sum), write, !remake},
                    remake, watch);
}

Result<AddedSong> keepDraft(const DataFolder& data, const Draft& draft, const std::optional<Remake>& remake) {
    const auto write = [&](const fs::path& folder) -> Result<SongSetFiles> {
        NewFiles files(folder, data.files());
        if (const Status opened = files.open(); !opened) return opened.error();
        SongSetFiles set = draft.files;
        for (ComposedMap& map : set.maps) map.fileName = files.add(map.fileName, map.text);
        if (const Status written = files.write(); !written) return written.error();
        set.written = files.written();
        return set;
    };
    return placeSet(data, {draft.title, draft.artist, draft.song.value, write}, remake, nullptr);
}

Status renameSet(const DataFolder& data, const std::string& setFolder, const ChosenNames& names) {
    const std::optional<fs::path> top = importFolderOf(data, setFolder);
    if (!top) return Error{msg("music.not_ours")};
    const fs::path file = pathFromUtf8(setFolder) / ChosenNames::kFileName;
    if (const Result<std::string> old = data.files().read(file, kMegabyte);
        old && ChosenNames::kFormat.isNewer(*old))
        return named(utf8(file), Error{msg("file.newer_unused")});
    Manifest manifest = ownFilesIn(data, *top).value_or(Manifest());
    const std::string bytes = names.encode();
    if (Status saved = data.save(file, bytes); !saved) return saved;
    manifest.files[folderPrefix(folderText(*top), folderText(file.parent_path())) +
                   std::string(ChosenNames::kFileName)] = *sumOf(streamOfBytes(bytes));
    return saveManifest(data, *top, manifest);
}

std::optional<Manifest> ownFilesIn(const DataFolder& data, const fs::path& folder) {
    if (std::optional<Manifest> listed = filesOfImport(data, folder)) return listed;
    const RecipeBook book = loadRecipeBook(data.files(), folder);
    return book.empty() ? std::nullopt : std::optional(recoverMadeSet(data.files(), folder, book));
}

}  // namespace koolkey
