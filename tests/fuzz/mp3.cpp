#include <cstdlib>

#include "audio/codec_inputs.h"
#include "audio/mock_codecs.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(mp3) {
    static const SystemCodecs kCodecs[] = {test::mockCodecs(), test::mockCodecs({1201, 1, 1, 2})};
    if (!test::decodesSafely({reinterpret_cast<const char*>(data), size}, kCodecs[size % 2])) std::abort();
}
