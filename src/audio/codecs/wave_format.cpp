#include "audio/codecs/wave_format.h"

#include <algorithm>

#include "audio/codecs/tags.h"
#include "base/fields.h"

namespace koolkey {
namespace {

constexpr std::size_t kWaveFormatSize = 18;
constexpr std::size_t kWrappedWaveTagOffset = 24;
constexpr std::size_t kWaveExtensionSize = 22;

constexpr std::uint64_t kRiffHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;
constexpr std::size_t kLongestFormatChunk = 1024;
constexpr int kMostWavChunks = 1000;
constexpr std::uint64_t kWavSearchReach = kMegabyte;
// Programs that write to a pipe cannot go back to fill in the size, and leave one from here up, or 0.
constexpr std::uint32_t kPlaceholderChunkSize = 0x7FFF0000;

bool isChunkAt(ByteWindow& bytes, std::uint64_t offset) {
    const std::string_view header = bytes.at(offset, kChunkHeaderSize);
    if (header.size() < kChunkHeaderSize) return false;
    const std::string_view name = header.substr(0, 4);
    const bool fits = littleEndianAt(header, 4, 4) <= bytes.size() - offset - kChunkHeaderSize;
    return name == "data" ||
           (fits && std::ranges::all_of(name, [](char letter) { return letter >= ' ' && letter <= '~'; }));
}

void noteDataChunk(ByteWindow& bytes, std::uint64_t body, std::uint32_t size, WavChunks& chunks) {
    const std::uint64_t left = bytes.size() - body;
    const bool unknown = size >= kPlaceholderChunkSize || (size == 0 && !isChunkAt(bytes, body));
    chunks.dataOffset = body;
    chunks.dataSize = unknown ? startOfLastTags(bytes, body) - body : std::min<std::uint64_t>(size, left);
    chunks.cutShort = !unknown && size > left;
}

}  // namespace

WaveFormat WaveFormat::parse(std::string_view bytes) {
    WaveFormat format{
        .tag = static_cast<WaveTag>(littleEndianAt(bytes, 0, 2)),
        .channels = static_cast<int>(littleEndianAt(bytes, 2, 2)),
        .sampleRate = littleEndianAt(bytes, 4, 4),
        .bytesPerSecond = littleEndianAt(bytes, 8, 4),
        .blockSize = static_cast<int>(littleEndianAt(bytes, 12, 2)),
        .bitsPerSample = static_cast<int>(littleEndianAt(bytes, 14, 2)),
    };
    if (bytes.size() > kWaveFormatSize)
        format.extra = bytes.substr(kWaveFormatSize, littleEndianAt(bytes, 16, 2));
    if (format.tag == WaveTag::Extensible) {
        format.tag = static_cast<WaveTag>(littleEndianAt(bytes, kWrappedWaveTagOffset, 2));
        format.extra.erase(0, kWaveExtensionSize);
    }
    return format;
}

std::string WaveFormat::bytes() const {
    FieldWriter out;
    out.number(tag).number(static_cast<std::uint16_t>(channels)).number(sampleRate).number(bytesPerSecond);
    out.number(static_cast<std::uint16_t>(blockSize)).number(static_cast<std::uint16_t>(bitsPerSample));
    return out.number(static_cast<std::uint16_t>(extra.size())).raw(extra).take();
}

WavChunks readWavChunks(ByteWindow& bytes) {
    WavChunks chunks;
    // The RIFF size is wrong too often to be of use.
    std::uint64_t offset = kRiffHeaderSize;
    std::uint64_t previous = offset;
    for (int i = 0; i < kMostWavChunks && !(chunks.format && chunks.dataOffset); ++i) {
        if (offset == bytes.size()) return chunks;
        if (!isChunkAt(bytes, offset)) {
            // The last chunk's size was wrong, or its padding was left out.
            const std::uint64_t reach = std::min(bytes.size(), previous + kWavSearchReach);
            offset = bytes.find(chunks.format ? "data" : "fmt ", previous, reach);
            if (offset == reach || !isChunkAt(bytes, offset)) break;
        }
        const std::string header(bytes.at(offset, kChunkHeaderSize));
        const std::uint32_t size = littleEndianAt(header, 4, 4);
        const std::uint64_t body = offset + kChunkHeaderSize;
        if (header.starts_with("fmt ")) {
            chunks.format =
                WaveFormat::parse(bytes.at(body, std::min<std::size_t>(size, kLongestFormatChunk)));
        } else if (header.starts_with("fact")) {
            chunks.statedFrames = littleEndianAt(bytes.at(body, 4), 0, 4);
        } else if (header.starts_with("data")) {
            noteDataChunk(bytes, body, size, chunks);
        }
        previous = body;
        offset = body + size + size % 2;
    }
    chunks.lostTrack = !chunks.dataOffset;
    return chunks;
}

}  // namespace koolkey
