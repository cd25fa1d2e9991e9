#include "library/manifest.h"

#include "fuzz/target.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must be the same after it is saved and loaded again.
FUZZ_TARGET(manifest) {
    const auto loaded =
        Manifest::decode(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}));
    if (loaded && Manifest::decode(loaded->encode()) != loaded) std::abort();
}
