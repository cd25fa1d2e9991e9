#include <cstdlib>

#include "audio/codec_inputs.h"
#include "audio/mock_codecs.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(wav) {
    static const SystemCodecs kCodecs = test::mockCodecs();
    std::string file(reinterpret_cast<const char*>(data), size);
    // Keeps the search from wandering off into the other formats.
    file.replace(0, 12, "RIFFsizeWAVE");
    if (!test::decodesSafely(file, kCodecs)) std::abort();
}
