#include "fuzz/target.h"
#include "plays/history_format.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must be the same after it is saved and loaded again.
FUZZ_TARGET(history) {
    salvageHistory({reinterpret_cast<const char*>(data), size}, "root/");
    const auto plays =
        decodeHistory(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}), "root/");
    if (!plays) return;
    std::vector<SharedPlay> shared;
    for (const Play& play : *plays) shared.push_back(std::make_shared<Play>(play));
    if (decodeHistory(encodeHistory(shared, "root/"), "root/") != plays) std::abort();
}
