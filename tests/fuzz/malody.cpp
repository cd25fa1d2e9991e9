#include "fuzz/playable.h"
#include "fuzz/target.h"

FUZZ_TARGET(malody) {
    koolkey::test::abortUnlessPlayable(".mc", data, size);
}
