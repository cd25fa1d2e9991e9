#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "library/song_list.h"

// Maps that are made of a listed song leave its music where it is. In place of a file beside them they name
// the song's key, which comes from the sound itself, and the library lends them the music wherever it lies.
namespace koolkey {

// Such maps give this as their background, whether or not the song has a picture.
constexpr std::string_view kLinkedCoverName = "cover.jpg";

// Gives "music-0123456789abcdef.mp3".
std::string musicLinkName(MapKey song, std::string_view extension);
std::optional<MapKey> songOfMusicLink(std::string_view name);

// Gives the maps their music, and takes out the songs that have maps. Maps whose music is nowhere are taken
// out too, and counted.
void lendMusic(std::vector<SharedSet>& sets, SkippedFiles& withoutMusic);

// Reads maps of an unmade song that are only in memory. It gives null if none can be played.
SharedSet readDraft(const SharedSet& song, std::vector<Folder::File> maps);

// These two serve SongSet::open().
Folder openMusicFile(const SongSet& song);
Folder withLentMusic(const Folder& own, const SongSet& set);

}  // namespace koolkey
