#include "fuzz/target.h"
#include "library/osu_collections.h"

FUZZ_TARGET(collection_db) {
    static_cast<void>(koolkey::parseCollectionDb({reinterpret_cast<const char*>(data), size}));
}
