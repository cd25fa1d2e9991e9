#include "workshop/add_song.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "chart/set_sounds.h"
#include "chart/stars.h"
#include "library/import.h"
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
        if (map && findMusic(set, (*map)->chart.info)) maps.push_back({file.path, file.name, *map});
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
    std::string prefix = folderText(added.folder).substr(folderText(top).size());
    std::ranges::replace(prefix, kFolderSeparator, '/');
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

Result<AddedSong> makeSongInto(const DataFolder& data, const fs::path& folder, const Song& song,
                               const std::optional<Remake>& remake, const SystemCodecs& codecs,
                               const Progress& watch) {
    const Recipe recipe = remake ? remake->recipe : Recipe{};
    Result<SongSetFiles> made = makeSongSet(song, recipe, folder, codecs, data.files(), watch);
    if (!made) return made.error();
    AddedSong added{.folder = folder, .title = song.tags.title, .made = std::move(*made)};
    RecipeBook book = loadRecipeBook(data.files(), folder);
    for (const ComposedMap& map : added.made->maps)
        book[added.maps.emplace_back(mapKeyOf(map.text))] = recipe;
    if (const Status saved = saveRecipeBook(data, folder, book); !saved) {
        added.made->warnings.push_back(named(std::string(kRecipeBookName), saved.error()).message);
    } else {
        added.made->written[std::string(kRecipeBookName)] = *sumOf(streamOfBytes(recipeBookBytes(book)));
    }
    return added;
}

}  // namespace

Result<AddedSong> addSong(const DataFolder& data, const fs::path& file, const std::optional<Remake>& remake,
                          const SystemCodecs& codecs, const Progress& watch) {
    Result<Song> song = readSong(data.files(), file, codecs, watch);
    if (!song) return song.error();
    if (remake) {
        song->tags.title = remake->title;
        song->tags.artist = remake->artist;
    }
    const std::uint64_t contentHash = contentHashOf(song->sum);
    std::optional<fs::path> top = remake ? importFolderOf(data, remake->folder) : std::nullopt;
    const std::optional<fs::path> folder = top ? pathFromUtf8(remake->folder).parent_path()
                                               : (top = Importer(data).find(data.songs(), contentHash));
    if (folder) {
        const std::vector<PresentMap> present =
            remake ? std::vector<PresentMap>() : mapsPresentIn(data.files(), *folder);
        if (present.empty()) {
            data.removeStaleTemporaries(*folder);
            Manifest manifest = ownFilesIn(data, *top).value_or(Manifest());
            Result<AddedSong> added = makeSongInto(data, *folder, *song, remake, codecs, watch);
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
    Result<AddedSong> added = makeSongInto(data, staging, *song, remake, codecs, watch);
    if (!added) return added;
    const Result<Imported> placed =
        Importer(data).moveIntoPlace(staging, song->tags.artist + " - " + song->tags.title, contentHash,
                                     StopToken([&] { return watch && !watch(1); }));
    data.remove(staging);
    if (!placed) return placed.error();
    added->folder = placed->folder;
    if (!placed->alreadyThere) recordFiles(data, added->folder, {}, *added, {});
    return added;
}

std::optional<Manifest> ownFilesIn(const DataFolder& data, const fs::path& folder) {
    if (std::optional<Manifest> stored = loadManifest(data, folder); stored && !stored->files.empty())
        return stored;
    const RecipeBook book = loadRecipeBook(data.files(), folder);
    return book.empty() ? recoverManifest(data, folder) : recoverMadeSet(data.files(), folder, book);
}

}  // namespace koolkey
