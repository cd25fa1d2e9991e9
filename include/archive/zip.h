#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "archive/inflate.h"

namespace koolkey {

constexpr std::uint64_t kMostZipEntries = 20'000;
constexpr std::uint64_t kMostUnpackedBytes = 2048 * kMegabyte;

struct ZipEntry {
    std::string name;  // These are the stored bytes, in an unknown encoding unless it is marked.
    bool markedUtf8 = false;
    bool madeOnUnix = false;  // The zip programs of macOS and Linux write UTF-8 without a mark.
    bool deflated = false;
    std::uint32_t crc = 0;
    std::uint64_t size = 0;
    std::uint64_t packedSize = 0;
    std::uint64_t headerOffset = 0;
};

// Reads only the directory, and refuses an archive past the limits or one that could not be unpacked.
Result<std::vector<ZipEntry>> listZip(ByteSource& archive);

// Checks size and checksum. The sink never gets more than the entry's stated size.
Status unpackZipEntry(ByteSource& archive, const ZipEntry& entry, const ByteSink& sink);

}  // namespace koolkey
