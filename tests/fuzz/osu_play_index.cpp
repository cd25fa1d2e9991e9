#include "library/osu_plays/osu_play_index.h"

#include <cstdlib>

#include "fuzz/target.h"
#include "store/mended_checksum.h"

using namespace koolkey;

FUZZ_TARGET(osu_play_index) {
    constexpr std::uint32_t kVersionOfSample = 0x10002;
    const OsuPlayIndex index = decodeOsuPlayIndex(
        test::withMendedChecksum({reinterpret_cast<const char*>(data), size}), kVersionOfSample);
    if (decodeOsuPlayIndex(encodeOsuPlayIndex(index)) != index) std::abort();
}
