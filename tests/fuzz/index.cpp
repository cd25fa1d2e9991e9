#include <cstdlib>

#include "fuzz/target.h"
#include "library/song_index.h"
#include "library/song_search.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must be possible to list and search. A folder's path serves as the text typed.
FUZZ_TARGET(index) {
    const auto index =
        kSongCache.decode(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}));
    if (!index) return;
    for (const auto& [path, folder] : *index) {
        const SongList songs({folder.sets.begin(), folder.sets.end()}, countRefusals({&folder}));
        const auto order = static_cast<SongOrder>(size % kSongOrderCount);
        const FoundSongs all = searchSongs(songs, {path, order, Rate{135}});
        for (const FoundSet& found : all.sets) {
            if (!songs.find(found.maps.front()->key)) std::abort();
        }
    }
}
