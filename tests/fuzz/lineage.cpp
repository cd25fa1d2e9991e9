#include "fuzz/target.h"
#include "library/map_lineage.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must load again after it is saved.
FUZZ_TARGET(lineage) {
    if (!MapLineage().merge(MapLineage::salvage({reinterpret_cast<const char*>(data), size}))) std::abort();
    MapLineage loaded;
    if (!loaded.merge(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}))) return;
    if (!MapLineage().merge(loaded.encode())) std::abort();
}
