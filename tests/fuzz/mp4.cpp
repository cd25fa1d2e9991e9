#include <cstdlib>

#include "audio/codec_inputs.h"
#include "audio/fake_media.h"
#include "audio/tags/song_tags.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(mp4) {
    static const SystemCodecs kCodecs = test::FakeMedia{.frames = 20'000}.codecs();
    std::string file(reinterpret_cast<const char*>(data), size);
    file.resize(std::max<std::size_t>(size, 8));
    file.replace(4, 4, "ftyp");
    const SongTags tags = readSongTags(viewBytes(file), nullptr);
    if (tags.lengthMs.value_or(0) < 0 || !test::decodesSafely(file, kCodecs)) std::abort();
}
