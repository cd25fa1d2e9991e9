#include "workshop/add_song.h"

#include <algorithm>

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
    SharedMap map;
};

// Those that can be played with their music, easiest first.
std::vector<PresentMap> mapsPresentIn(const FileSystem& disk, const fs::path& folder) {
    const Folder set = Folder::onDisk(disk, folder);
    std::vector<PresentMap> maps;
    for (const Folder::File& file : set.files()) {
        if (!formatOfFile(file.name)) continue;
        const Result<SharedMap> map = loadMap(chartInSet(set, file.name));
        if (map && findMusic(set, (*map)->chart.info)) maps.push_back({file.path, *map});
    }
    std::ranges::stable_sort(maps, {},
                             [](const PresentMap& each) { return starRating(each.map->chart, {}); });
    return maps;
}

void removeReplacedMaps(const FileSystem& disk, const AddedSong& added,
                        const std::vector<MapKey>& replaceable, RecipeBook& book) {
    for (const PresentMap& present : mapsPresentIn(disk, added.folder)) {
        const MapKey key = present.map->key;
        if (std::ranges::count(replaceable, key) == 0 || std::ranges::count(added.maps, key) > 0) continue;
        if (book.contains(key)) static_cast<void>(disk.remove(present.file));
    }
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
    if (const Status saved = saveRecipeBook(data, folder, book); !saved)
        added.made->warnings.push_back(named(std::string(kRecipeBookName), saved.error()).message);
    if (remake) removeReplacedMaps(data.files(), added, remake->replaceable, book);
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
    const std::uint64_t contentHash = Hash().add(song->sum.size).add(song->sum.crc).value();
    if (const std::optional<fs::path> folder = Importer(data).find(data.songs(), contentHash)) {
        const std::vector<PresentMap> present =
            remake ? std::vector<PresentMap>() : mapsPresentIn(data.files(), *folder);
        if (present.empty()) return makeSongInto(data, *folder, *song, remake, codecs, watch);
        AddedSong earlier{*folder, present.front().map->chart.info.titleUnicode};
        for (const PresentMap& each : present) earlier.maps.push_back(each.map->key);
        return earlier;
    }

    const fs::path staging = data.songs() / temporaryName();
    Result<AddedSong> added = makeSongInto(data, staging, *song, remake, codecs, watch);
    if (!added) return added;
    const Result<Imported> placed =
        Importer(data).moveIntoPlace(staging, song->tags.artist + " - " + song->tags.title, contentHash);
    data.remove(staging);
    if (!placed) return placed.error();
    added->folder = placed->folder;
    return added;
}

}  // namespace koolkey
