// make_maps SONG FOLDER: what `koolkey --make-maps` does, for formats that need no system codec. For
// tools/measure-maker.
#include <cstdio>

#include "support/portable_platform.h"
#include "workshop/song_set.h"

int main(int count, char** arguments) {
    using namespace koolkey;
    if (count != 3) return 2;
    const Progress always = [](double) { return true; };
    const Result<Song> song = readSong(test::standardFiles(), pathFromUtf8(arguments[1]), {}, always);
    const Result<SongSetFiles> set = song ? makeSongSet(*song, {}, absolutePath(pathFromUtf8(arguments[2])),
                                                        {}, test::standardFiles(), always)
                                          : song.error();
    if (!set) std::fprintf(stderr, "%s\n", set.error().message.english().c_str());
    return set ? 0 : 1;
}
