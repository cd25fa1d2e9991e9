#pragma once

#include <cstdint>
#include <functional>

#include "base/files.h"

namespace koolkey {

struct PackedBytes {
    ByteSource& source;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

// Unpacks DEFLATE (RFC 1951) in bounded memory. It must give `unpackedSize` bytes; the sink never gets more.
Status inflate(PackedBytes packed, std::uint64_t unpackedSize, const ByteSink& sink);

}  // namespace koolkey
