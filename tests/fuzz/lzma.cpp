#include "archive/lzma.h"

#include <cstdint>
#include <cstdlib>
#include "fuzz/target.h"

FUZZ_TARGET(lzma) {
    constexpr std::size_t kLimit = 30'000;
    const auto unpacked = koolkey::unpackLzma({reinterpret_cast<const char*>(data), size}, kLimit);
    if (unpacked && unpacked->size() > kLimit) std::abort();
}
