#include <cstdlib>

#include "fuzz/target.h"
#include "library/lazer/lazer_database.h"

using namespace koolkey;

FUZZ_TARGET(lazer) {
    const Result<LazerDatabase> database = parseLazerDatabase({reinterpret_cast<const char*>(data), size});
    if (!database) return;
    for (const LazerSet& set : database->sets) {
        if (set.playableFiles().size() > set.maps.size()) std::abort();
    }
}
