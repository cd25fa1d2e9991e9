#include "render/allocations.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocationsSoFar{0};

// Called through a pointer, or GCC takes the inlined free() for a mismatch with `new`.
void (*const volatile kFreeMemory)(void*) = std::free;

}  // namespace

std::size_t koolkey::test::allocationCount() {
    return allocationsSoFar;
}

void* operator new(std::size_t size) {
    ++allocationsSoFar;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}

// A sanitizer has its own of this, whose memory could not be freed below.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationsSoFar;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void operator delete(void* memory) noexcept {
    kFreeMemory(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    kFreeMemory(memory);
}
