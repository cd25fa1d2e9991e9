#include "fuzz/target.h"
#include "plays/history_format.h"
#include "store/mended_checksum.h"

using namespace koolkey;

FUZZ_TARGET(osu_play_index) {
    std::vector<Play> plays;
    OsrIndex index;
    migrateOsuPlayIndex(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}), plays, index);
    if (kOsrCache.decode(kOsrCache.encode(index)) != index) std::abort();
}
