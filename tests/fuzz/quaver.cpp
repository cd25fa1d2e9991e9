#include "fuzz/playable.h"
#include "fuzz/target.h"

FUZZ_TARGET(quaver) {
    koolkey::test::abortUnlessPlayable(".qua", data, size);
}
