#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "audio/flac/bit_reader.h"
#include "audio/flac/metadata.h"

namespace koolkey::flac {

constexpr std::size_t kLongestFrameHeader = 16;

enum class StereoCoding : std::uint8_t { Independent, LeftSide, SideRight, MidSide };

struct FrameHeader {
    std::size_t size = 0;  // In bytes.
    std::int64_t firstSample = 0;
    int blockSize = 0;
    int channels = 0;
    int bitDepth = 0;
    StereoCoding coding = StereoCoding::Independent;

    std::int64_t endSample() const { return firstSample + blockSize; }
};

std::uint8_t headerChecksum(std::string_view bytes);
std::uint16_t frameChecksum(std::string_view bytes, std::uint16_t initial = 0);

// Returns nothing unless the bytes start with an intact header at the stream's sample rate.
std::optional<FrameHeader> parseFrameHeader(std::string_view bytes, const StreamInfo& stream);

class FrameDecoder {
public:
    // Decodes the frame at `offset`. Returns its size in bytes, or nothing if it is damaged or cut short.
    std::optional<std::size_t> decode(ByteWindow& bytes, std::uint64_t offset, const FrameHeader& header);
    // Outputs the frame that was last decoded, interleaved and with full scale at 1.
    void giveSamples(const FrameHeader& header, std::vector<float>& interleaved) const;

private:
    std::vector<std::int64_t> samples_;  // The channels lie one after another, as they are coded.
};

// Reads one channel of a frame, of up to 33 bits a sample. Returns false if it is invalid. Other damage gives
// arbitrary numbers, and is left to the frame's checksum.
bool readSubframe(BitReader& bits, int bitDepth, std::span<std::int64_t> samples);

}  // namespace koolkey::flac
