#include "fuzz/playable.h"
#include "fuzz/target.h"

FUZZ_TARGET(stepmania) {
    koolkey::test::abortUnlessPlayable(".sm", data, size);
    koolkey::test::abortUnlessPlayable(".ssc", data, size);
}
