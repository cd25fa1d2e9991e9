#include <cstdlib>

#include "fuzz/target.h"
#include "skin/skin_ini_bounds.h"

using namespace koolkey;

FUZZ_TARGET(skin_ini) {
    Warnings warnings;
    if (!test::canBeLaidOut(parseSkinIni({reinterpret_cast<const char*>(data), size}, warnings)))
        std::abort();
}
