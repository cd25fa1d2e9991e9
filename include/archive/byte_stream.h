#pragma once

#include "base/files.h"

namespace koolkey {

ByteStream streamOfBytes(std::string bytes);

struct StreamSum {
    std::uint64_t size = 0;
    std::uint32_t crc = 0;

    friend bool operator==(StreamSum, StreamSum) = default;
};

// The bytes also go to `sink`, if there is one.
Result<StreamSum> sumOf(const ByteStream& stream, const ByteSink& sink = nullptr);

}  // namespace koolkey
