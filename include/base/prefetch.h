#pragma once

#include <xmmintrin.h>

namespace koolkey {

// Starts to bring the memory there into the cache.
inline void prefetch(const void* address) {
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
}

}  // namespace koolkey
