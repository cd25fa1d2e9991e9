#include "library/music_link.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "audio/tags/song_tags.h"
#include "chart/set_sounds.h"
#include "folder_scan.h"

namespace koolkey {
namespace {

constexpr std::string_view kMusicLinkStart = "music-";
constexpr std::size_t kMusicLinkDigits = 16;

// A file beside the map goes before a link, as in a set that was exported and imported again.
std::optional<MapKey> linkOfMap(const MapInfo& map) {
    return map.hasMusic() ? std::nullopt : songOfMusicLink(map.audio);
}

const MapInfo* firstLinkedMap(const SongSet& set) {
    const auto found =
        std::ranges::find_if(set.maps, [](const MapInfo& map) { return linkOfMap(map).has_value(); });
    return found == set.maps.end() ? nullptr : &*found;
}

SongSet withLender(SongSet set, const SharedSet& lender, const MapInfo& lent) {
    set.link = firstLinkedMap(set)->audio;
    for (MapInfo& map : set.maps) {
        if (map.audio == set.link) map.music = lent.music;
    }
    set.lender = lender;
    set.lentMap = &lent;
    set.makeKey();
    return set;
}

}  // namespace

std::string musicLinkName(MapKey song, std::string_view extension) {
    return std::string(kMusicLinkStart) + mapKeyText(song) + std::string(extension);
}

std::optional<MapKey> songOfMusicLink(std::string_view name) {
    if (!name.starts_with(kMusicLinkStart)) return std::nullopt;
    name.remove_prefix(kMusicLinkStart.size());
    return name.find('.') == kMusicLinkDigits ? parseMapKey(name.substr(0, kMusicLinkDigits)) : std::nullopt;
}

void lendMusic(std::vector<SharedSet>& sets, SkippedFiles& withoutMusic) {
    std::unordered_map<MapKey, SongList::Place> lenders;
    bool anyUnmade = false;
    for (const SharedSet& set : sets) {
        anyUnmade = anyUnmade || set->unmade();
        if (const MapInfo* map = firstLinkedMap(*set)) lenders.try_emplace(*linkOfMap(*map));
    }
    if (lenders.empty() && !anyUnmade) return;

    std::unordered_set<std::uint64_t> mapped;
    for (const SharedSet& set : sets) {
        for (const MapInfo& map : set->maps) {
            if (!set->unmade()) mapped.insert(map.music);
            // A set of another mode is known by its music's hash, so it still lends once it has a 4-key map.
            const auto wanted = lenders.find(set->unmade() ? map.key : MapKey{map.music});
            if (wanted != lenders.end() && !wanted->second.set && map.hasMusic())
                wanted->second = {set, &map};
        }
    }
    for (SharedSet& set : sets) {
        if (const MapInfo* linked = firstLinkedMap(*set)) {
            const SongList::Place& lender = lenders.at(*linkOfMap(*linked));
            if (!lender.set) {
                for (const MapInfo& map : set->maps) withoutMusic.add(set->folder, map.file);
            }
            set = lender.set ? std::make_shared<SongSet>(withLender(*set, lender.set, *lender.map)) : nullptr;
        } else if (set->unmade() &&
                   (mapped.contains(set->maps.front().music) || lenders.contains(set->maps.front().key))) {
            set = nullptr;
        }
    }
    std::erase(sets, nullptr);
}

SharedSet readDraft(const SharedSet& song, std::vector<Folder::File> maps) {
    const MapInfo& music = song->maps.front();
    const std::vector<IndexedFolder> read =
        readWholeSource(builtInSource({{mapKeyText(music.key), Folder(std::move(maps))}}));
    if (read.empty() || read.front().sets.empty()) return nullptr;
    auto draft = std::make_shared<SongSet>(withLender(*read.front().sets.front(), song, music));
    draft->isDraft = true;
    return draft;
}

// Its folder is not listed, since that may hold thousands of songs.
Folder openMusicFile(const SongSet& song) {
    const MapInfo& map = song.maps.front();
    std::vector<Folder::File> files{song.source->file(song.folder, map.audio)};
    if (map.background == coverNameInTags(map.audio)) {
        if (auto music = files.front().open())
            files.push_back(
                Folder::File::holding(map.background, readSongTags(std::move(*music), nullptr).cover));
    } else if (!map.background.empty()) {
        files.push_back(song.source->file(song.folder, map.background));
    }
    return Folder(std::move(files));
}

Folder withLentMusic(const Folder& own, const SongSet& set) {
    std::vector<Folder::File> files = own.files();
    const auto borrow = [&](const Folder::File* file, std::string_view name) {
        if (file && !own.find(name)) files.emplace_back(*file).name = name;
    };
    const Folder lent = set.lender->open();
    borrow(findMusic(lent, {.audioFile = set.lentMap->audio}), set.link);
    borrow(lent.find(set.lentMap->background, {".jpg", ".png", ".jpeg"}), kLinkedCoverName);
    return Folder(std::move(files));
}

}  // namespace koolkey
