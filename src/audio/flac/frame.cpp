#include "audio/flac/frame.h"

#include <array>

namespace koolkey::flac {
namespace {

// No encoder's frame comes near it: eight channels of the largest block take 2 MB uncompressed.
constexpr std::size_t kLargestFrame = 16 * kMegabyte;
constexpr std::size_t kFrameChecksumSize = 2;

// The polynomial and the remainder are aligned to the top of 16 bits.
constexpr std::array<std::uint16_t, 256> checksumTable(unsigned polynomial) {
    std::array<std::uint16_t, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        unsigned remainder = byte << 8;
        for (int bit = 0; bit < 8; ++bit) remainder = remainder << 1 ^ (remainder & 0x8000 ? polynomial : 0);
        table[byte] = static_cast<std::uint16_t>(remainder);
    }
    return table;
}

std::uint16_t checksumBy(const std::array<std::uint16_t, 256>& table, std::string_view bytes,
                         std::uint16_t remainder) {
    for (const char byte : bytes) {
        remainder = static_cast<std::uint16_t>(remainder << 8 ^
                                               table[remainder >> 8 ^ static_cast<unsigned char>(byte)]);
    }
    return remainder;
}

// The number is coded like a character of UTF-8, with up to 36 bits.
std::optional<std::int64_t> readCodedNumber(BitReader& bits) {
    const int ones = std::countl_one(bits.peek());
    if (ones == 1 || ones > 7) return std::nullopt;
    bits.skip(ones + 1);
    std::uint64_t number = bits.read(7 - ones);
    for (int byte = 1; byte < ones; ++byte) {
        if (bits.read(2) != 0b10) return std::nullopt;
        number = number << 6 | bits.read(6);
    }
    return static_cast<std::int64_t>(number);
}

// Returns 0 for the reserved code.
int readBlockSize(BitReader& bits, int code) {
    if (code <= 1) return 192 * code;
    if (code <= 5) return 144 << code;
    if (code <= 7) return bits.readInt(code == 6 ? 8 : 16) + 1;
    return 1 << code;
}

int readSampleRate(BitReader& bits, int code, int ofStream) {
    constexpr int kUsual[] = {88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000};
    switch (code) {
        case 0: return ofStream;
        case 12: return 1000 * bits.readInt(8);
        case 13: return bits.readInt(16);
        case 14: return 10 * bits.readInt(16);
        case 15: return 0;
        default: return kUsual[code - 1];
    }
}

bool isSideChannel(StereoCoding coding, int channel) {
    return coding != StereoCoding::Independent && channel == (coding == StereoCoding::SideRight ? 0 : 1);
}

}  // namespace

std::uint8_t headerChecksum(std::string_view bytes) {
    static constexpr auto kTable = checksumTable(0x0700);
    return static_cast<std::uint8_t>(checksumBy(kTable, bytes, 0) >> 8);
}

std::uint16_t frameChecksum(std::string_view bytes, std::uint16_t initial) {
    static constexpr auto kTable = checksumTable(0x8005);
    return checksumBy(kTable, bytes, initial);
}

std::optional<FrameHeader> parseFrameHeader(std::string_view bytes, const StreamInfo& stream) {
    constexpr std::uint64_t kSyncCode = 0x7FFC;
    constexpr int kFirstStereoCode = 8;
    constexpr int kLastStereoCode = 10;
    BitReader bits(bytes);
    if (bits.read(15) != kSyncCode) return std::nullopt;
    // Early encoders of varying blocks did not set the bit.
    const bool varying = bits.read(1) != 0 || stream.leastBlockSize != stream.mostBlockSize;
    const int sizeCode = bits.readInt(4);
    const int rateCode = bits.readInt(4);
    const int channelCode = bits.readInt(4);
    const int bitDepths[] = {stream.bitDepth, 8, 12, 0, 16, 20, 24, 32};
    FrameHeader header{.channels = channelCode + 1, .bitDepth = bitDepths[bits.read(3)]};
    if (bits.read(1) != 0 || channelCode > kLastStereoCode || header.bitDepth == 0) return std::nullopt;
    if (channelCode >= kFirstStereoCode) {
        header.channels = 2;
        header.coding = static_cast<StereoCoding>(channelCode - kFirstStereoCode + 1);
    }
    const std::optional<std::int64_t> number = readCodedNumber(bits);
    header.blockSize = readBlockSize(bits, sizeCode);
    const int sampleRate = readSampleRate(bits, rateCode, stream.sampleRate);
    bits.skip(8);
    header.size = bits.bytesRead();
    if (!number || header.blockSize == 0 || sampleRate != stream.sampleRate || bits.exhausted() ||
        headerChecksum(bytes.substr(0, header.size)) != 0) {
        return std::nullopt;
    }
    header.firstSample = *number * (varying ? 1 : stream.mostBlockSize);
    return header;
}

std::optional<std::size_t> FrameDecoder::decode(ByteWindow& bytes, std::uint64_t offset,
                                                const FrameHeader& header) {
    const auto blockSize = static_cast<std::size_t>(header.blockSize);
    samples_.resize(blockSize * header.channels);
    // A frame does not state its size, but is seldom larger than its samples.
    for (std::size_t reach = samples_.size() * header.bitDepth / 8 + 64; reach <= kLargestFrame; reach *= 4) {
        const std::string_view frame = bytes.at(offset, reach);
        BitReader bits(frame);
        bits.skip(8 * header.size);
        bool sound = true;
        for (int channel = 0; channel < header.channels && sound; ++channel) {
            sound = readSubframe(bits, header.bitDepth + (isSideChannel(header.coding, channel) ? 1 : 0),
                                 std::span(samples_).subspan(channel * blockSize, blockSize));
        }
        const std::size_t size = bits.bytesRead() + kFrameChecksumSize;
        if (size > frame.size() && frame.size() == reach) continue;
        if (sound && size <= frame.size() && frameChecksum(frame.substr(0, size)) == 0) return size;
        break;
    }
    return std::nullopt;
}

void FrameDecoder::giveSamples(const FrameHeader& header, std::vector<float>& interleaved) const {
    const auto blockSize = static_cast<std::size_t>(header.blockSize);
    const auto channels = static_cast<std::size_t>(header.channels);
    // Samples pass through the top of 32 bits, so that nothing in a file can go past full scale.
    const auto toFloat = [unused = 32 - header.bitDepth](std::uint64_t sample) {
        return static_cast<float>(static_cast<std::int32_t>(sample << unused)) * 0x1p-31F;
    };
    interleaved.resize(samples_.size());
    if (header.coding == StereoCoding::Independent) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            for (std::size_t i = 0; i < blockSize; ++i)
                interleaved[i * channels + channel] = toFloat(samples_[channel * blockSize + i]);
        }
        return;
    }
    for (std::size_t i = 0; i < blockSize; ++i) {
        const auto first = static_cast<std::uint64_t>(samples_[i]);
        const auto second = static_cast<std::uint64_t>(samples_[blockSize + i]);
        std::uint64_t left = first;
        if (header.coding == StereoCoding::SideRight) left += second;
        // The middle is rounded down, so the half of the side is rounded up.
        if (header.coding == StereoCoding::MidSide) left += (second + 1) >> 1;
        interleaved[2 * i] = toFloat(left);
        interleaved[2 * i + 1] = toFloat(header.coding == StereoCoding::SideRight ? second : left - second);
    }
}

}  // namespace koolkey::flac
