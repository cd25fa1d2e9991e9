#include <cstdlib>

#include "audio/codec_inputs.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(flac) {
    std::string file(reinterpret_cast<const char*>(data), size);
    // Keeps the search from wandering off into the other formats. A frame is decoded before its checksum is
    // looked at, so that need not be mended.
    file.replace(0, 4, "fLaC");
    if (!test::decodesSafely(file, {})) std::abort();
}
