#include "workshop/draft.h"

#include "chart/formats.h"
#include "chart/set_sounds.h"
#include "library/music_link.h"

namespace koolkey {

Result<Draft> draftMaps(const SongSet& set, const Recipes& recipes, const SystemCodecs& codecs,
                        const FileSystem& disk, const Progress& watch) {
    const SongSet& owner = set.lender ? *set.lender : set;
    const MapInfo& entry = set.lender ? *set.lentMap : set.maps.front();
    const Folder folder = owner.open();
    const Folder::File* music = findMusic(folder, {.audioFile = entry.audio});
    auto bytes = music ? music->open() : Error{.notFound = true};
    if (!bytes)
        return bytes.error().notFound ? Error{msg("music.has_moved", set.titleUnicode), true} : bytes.error();

    Song song{.file = music->path, .tags = readSongTags(std::move(*bytes), nullptr)};
    // Its maps would be stored under a key that no listed song has.
    if (owner.isMusicFile() && song.tags.soundMark != entry.key.value)
        return Error{msg("music.has_moved", set.titleUnicode), true};
    if (const Folder::File* guide = owner.isMusicFile() ? nullptr : folder.find(entry.file)) {
        if (const Result<std::string> text = guide->read(kLargestMapBytes)) followMapper(song, *text);
    }

    const SongNames names{set.title,
                          set.titleUnicode,
                          set.artist,
                          set.artistUnicode,
                          set.lender ? set.link : musicLinkName(entry.key, song.tags.musicExtension),
                          std::string(kLinkedCoverName)};
    Result<SongSetFiles> files = composeSongSet(song, recipes, names, codecs, disk, watch);
    if (!files) return files.error();
    return Draft{*songOfMusicLink(names.audioFile), set.titleUnicode, set.artistUnicode, std::move(*files)};
}

Result<SharedSet> setOfDraft(const SharedSet& song, const Draft& draft) {
    std::vector<Folder::File> files;
    files.reserve(draft.files.maps.size());
    for (const ComposedMap& map : draft.files.maps)
        files.push_back(Folder::File::holding(map.fileName, map.text));
    SharedSet set = readDraft(song, std::move(files));
    if (!set) return Error{msg("music.not_made")};
    return set;
}

}  // namespace koolkey
