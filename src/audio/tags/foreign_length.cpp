#include "foreign_length.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "audio/codecs/ogg.h"

namespace koolkey {

std::optional<double> secondsOfOpus(ByteWindow& ogg) {
    constexpr double kOpusRate = 48'000;
    constexpr std::size_t kPreSkipOffset = OggPage::kHeaderSize + 1 + 10;
    constexpr std::uint64_t kLargestPage = 65'536;
    const std::optional<OggPage> first = findOggPage(ogg, 0, 1);
    if (!first) return std::nullopt;
    const std::int64_t preSkip = littleEndianAt(ogg.at(kPreSkipOffset, 2), 0, 2);
    // Only the end is searched. That of a chained file belongs to another stream, and tells nothing.
    const ByteWindow tail = ogg.part(ogg.size() - std::min(ogg.size(), 2 * kLargestPage), ogg.size());
    const std::int64_t granule = OggReader(tail, first->serial).lastGranule();
    if (granule < preSkip) return std::nullopt;
    return static_cast<double>(granule - preSkip) / kOpusRate;
}

std::optional<double> secondsOfAdts(ByteWindow& frames) {
    constexpr std::array<double, 16> kRates{96'000, 88'200, 64'000, 48'000, 44'100, 32'000, 24'000,
                                            22'050, 16'000, 12'000, 11'025, 8'000,  7'350};
    constexpr std::size_t kHeaderSize = 7;
    constexpr double kBlockSamples = 1024;
    constexpr int kMostFrames = 20'000;
    double seconds = 0;
    std::uint64_t at = 0;
    for (int frame = 0; frame < kMostFrames; ++frame) {
        const std::string_view header = frames.at(at, kHeaderSize);
        const double rate = kRates[byteAt(header, 2) >> 2 & 15];
        const std::uint32_t size = bigEndianAt(header, 3, 3) >> 5 & 0x1FFF;
        if ((bigEndianAt(header, 0, 2) & 0xFFF6) != 0xFFF0 || rate == 0 || size < kHeaderSize) break;
        seconds += kBlockSamples * ((byteAt(header, 6) & 3) + 1) / rate;
        at += size;
    }
    if (at == 0) return std::nullopt;
    // What lies beyond damage, or beyond the first minutes, is taken to be like the rest.
    return seconds * static_cast<double>(frames.size()) / static_cast<double>(at);
}

std::optional<double> secondsOfWma(ByteWindow& file, std::uint64_t properties) {
    constexpr std::size_t kPlayTicks = 64;
    constexpr std::size_t kPrerollMs = 80;
    constexpr std::size_t kFlags = 88;
    constexpr double kTicksPerSecond = 1e7;
    const std::string_view object = file.at(properties, kFlags + 1);
    const auto number = [object](std::size_t offset) {
        return littleEndianAt(object, offset, 4) + 0x1p32 * littleEndianAt(object, offset + 4, 4);
    };
    const double seconds = number(kPlayTicks) / kTicksPerSecond - number(kPrerollMs) / 1000;
    const bool isBroadcast = (byteAt(object, kFlags) & 1) != 0;  // Its times are not valid.
    return isBroadcast || seconds <= 0 ? std::nullopt : std::optional(seconds);
}

}  // namespace koolkey
