#include <cstdlib>

#include "audio/codec_inputs.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(vorbis) {
    std::string file(reinterpret_cast<const char*>(data), size);
    test::mendOggChecksums(file);
    if (!test::decodesSafely(file, {})) std::abort();
}
