#include "audio/codecs/mp3_frame.h"
#include "audio/flac/frame.h"

#include <algorithm>

namespace koolkey {
namespace {

// Bit rates are in kbit/s, indexed by layer and then by the header's index less one.
constexpr short kMpeg1BitRates[3][14] = {
    {32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
    {32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
    {32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
};
constexpr short kMpeg2BitRates[3][14] = {
    {32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
    {8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
    {8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
};
constexpr int kMpeg1SampleRates[] = {44100, 48000, 32000};
// The index is the header's version field: MPEG-2.5, reserved, MPEG-2, MPEG-1.
constexpr int kMpegRateDivisors[] = {4, 0, 2, 1};

constexpr std::uint32_t kMpegNoCrcBit = 1 << 16;
constexpr int kFramesThatConfirm = 3;

bool startsWithMp3Tag(std::string_view bytes) {
    return bytes.starts_with("TAG") || bytes.starts_with("ID3") || bytes.starts_with("APET") ||
           bytes.starts_with("LYRI");
}

// Four bytes in a few thousand of anything look like a header.
bool isBorneOut(ByteWindow& bytes, const Mp3Frame& frame) {
    std::uint64_t offset = frame.end();
    for (int i = 0; i < kFramesThatConfirm; ++i) {
        if (offset >= bytes.size()) return offset == bytes.size() || i > 0;
        const std::string_view next = bytes.at(offset, Mp3Header::kSize);
        const auto header = Mp3Header::parse(next);
        if (!header || !header->sameStreamAs(frame.header)) return startsWithMp3Tag(next);
        offset += header->size;
    }
    return true;
}

}  // namespace

std::optional<Mp3Header> Mp3Header::parse(std::string_view bytes) {
    const std::uint32_t bits = bigEndianAt(bytes, 0, kSize);
    const int divisor = kMpegRateDivisors[bits >> 19 & 3];
    const int layer = 4 - static_cast<int>(bits >> 17 & 3);
    const std::uint32_t bitRateIndex = bits >> 12 & 15;
    const std::uint32_t rateIndex = bits >> 10 & 3;
    if (bytes.size() < kSize || bits >> 21 != 0x7FF || divisor == 0 || layer == 4 || bitRateIndex == 0 ||
        bitRateIndex == 15 || rateIndex == 3) {
        return std::nullopt;
    }
    const bool first = divisor == 1;
    Mp3Header header{
        .bits = bits,
        .version = first ? MpegVersion::One : MpegVersion::Two,
        .layer = layer,
        .hasCrc = !(bits & kMpegNoCrcBit),
        .bitRate = 1000 * (first ? kMpeg1BitRates : kMpeg2BitRates)[layer - 1][bitRateIndex - 1],
        .sampleRate = kMpeg1SampleRates[rateIndex] / divisor,
        .channels = (bits >> 6 & 3) == 3 ? 1 : 2,
        .samples = layer == 1 ? 384 : (layer == 3 && !first ? 576 : 1152),
    };
    const std::size_t slotSize = layer == 1 ? 4 : 1;
    const std::size_t padding = bits >> 9 & 1;
    header.size = (header.samples / 8 / slotSize * header.bitRate / header.sampleRate + padding) * slotSize;
    return header;
}

std::size_t Mp3Header::sideInfoSize() const {
    if (version == MpegVersion::One) return channels == 1 ? 17 : 32;
    return channels == 1 ? 9 : 17;
}

std::size_t reservoirNeededBy(std::string_view frame, const Mp3Header& header) {
    return bigEndianAt(frame, header.sideInfoOffset(), 2) >> (header.version == MpegVersion::One ? 7 : 8);
}

void muteMp3Frame(std::string& frame, const Mp3Header& header, std::size_t reservoir) {
    const std::size_t side = header.sideInfoOffset();
    const std::size_t field = reservoir << (header.version == MpegVersion::One ? 7 : 8);
    std::fill_n(&frame[side], header.sideInfoSize(), '\0');
    frame[side] = static_cast<char>(field >> 8);
    frame[side + 1] = static_cast<char>(field);
    if (!header.hasCrc) return;
    // The checksum is FLAC's, begun with all bits set.
    const std::uint16_t crc =
        flac::frameChecksum(frame.substr(2, 2) + frame.substr(side, header.sideInfoSize()), 0xFFFF);
    frame[Mp3Header::kSize] = static_cast<char>(crc >> 8);
    frame[Mp3Header::kSize + 1] = static_cast<char>(crc);
}

std::string silentMp3Frame(const Mp3Header& like) {
    std::string frame(like.size, '\0');
    for (std::size_t i = 0; i < Mp3Header::kSize; ++i)
        frame[i] = static_cast<char>(like.bits >> (24 - 8 * i));
    muteMp3Frame(frame, like, 0);
    return frame;
}

std::optional<Mp3Frame> findMp3Frame(ByteWindow& bytes, std::uint64_t from, std::uint64_t before) {
    for (; (from = bytes.find("\xFF", from, before)) < before; ++from) {
        const auto header = Mp3Header::parse(bytes.at(from, Mp3Header::kSize));
        if (header && isBorneOut(bytes, {from, *header})) return Mp3Frame{from, *header};
    }
    return std::nullopt;
}

}  // namespace koolkey
