#pragma once

#include <cstddef>
#include <cstdint>

namespace koolkey::test {

using FuzzTarget = void (*)(const std::uint8_t* data, std::size_t size);
bool addFuzzTarget(const char* name, FuzzTarget target);

}  // namespace koolkey::test

// The name is that of the file, and of its seeds' folder. The body is given `data` and `size`.
#define FUZZ_TARGET(name)                                                \
    static void fuzz_##name(const std::uint8_t* data, std::size_t size); \
    [[maybe_unused]] static const bool fuzzAdded_##name =                \
        ::koolkey::test::addFuzzTarget(#name, fuzz_##name);              \
    static void fuzz_##name(const std::uint8_t* data, std::size_t size)
