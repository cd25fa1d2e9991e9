#include "audio/codecs/mp3_stream.h"

#include <algorithm>
#include <utility>

#include "audio/codecs/tags.h"

namespace koolkey {
namespace {

constexpr int kMp3DecoderDelay = 529;
constexpr std::size_t kVbriOffset = 36;

Mp3Info parseXingInfo(std::string_view frame, std::size_t offset, Mp3Info::Kind kind) {
    const std::uint32_t flags = bigEndianAt(frame, offset + 4, 4);
    offset += 8;
    const auto optionalField = [&](std::uint32_t flag, std::size_t size) -> std::uint32_t {
        return flags & flag ? bigEndianAt(frame, std::exchange(offset, offset + size), 4) : 0;
    };
    Mp3Info info{.kind = kind};
    info.frames = optionalField(1, 4);
    info.bytes = optionalField(2, 4);
    optionalField(4, 100);  // The seek table, too coarse for us.
    optionalField(8, 4);    // The quality.

    // LAME's extension: any encoder's name, and further on 12 bits each of delay and padding.
    if (byteAt(frame, offset) != 0) {
        const std::uint32_t gaps = bigEndianAt(frame, offset + 21, 3);
        info.delay = static_cast<int>(gaps >> 12);
        info.padding = static_cast<int>(gaps & 0xFFF);
    }
    return info;
}

Mp3Info parseVbriInfo(std::string_view frame) {
    return {.kind = Mp3Info::Kind::Vbri,
            .delay = static_cast<int>(bigEndianAt(frame, kVbriOffset + 6, 2)),
            .frames = bigEndianAt(frame, kVbriOffset + 14, 4),
            .bytes = bigEndianAt(frame, kVbriOffset + 10, 4)};
}

}  // namespace

bool Mp3Info::isStaleFor(std::uint64_t size) const {
    return bytes != 0 && 100 * (std::max(bytes, size) - std::min(bytes, size)) > bytes;
}

Mp3Info parseMp3Info(std::string_view frame, const Mp3Header& header) {
    // A CRC does not move the Xing header.
    const std::size_t xing = Mp3Header::kSize + header.sideInfoSize();
    if (hasTextAt(frame, xing, "Xing")) return parseXingInfo(frame, xing, Mp3Info::Kind::Xing);
    if (hasTextAt(frame, xing, "Info")) return parseXingInfo(frame, xing, Mp3Info::Kind::Info);
    if (hasTextAt(frame, kVbriOffset, "VBRI")) return parseVbriInfo(frame);
    return {};
}

Mp3Trim mp3TrimIn(Mp3Zero game, const Mp3Info& info, ByteWindow& bytes, const Mp3Frame& first) {
    using enum Mp3Info::Kind;
    if (game == Mp3Zero::StepMania) {
        // StepMania knows only the word Xing, and plays the other header frames as silence.
        return {.timeZero = info.kind == Info || info.kind == Vbri ? -first.header.samples : 0};
    }
    // osu! and Quaver both play through BASS.
    if (info.kind == Vbri) {
        // The delay counts from the start of the header frame.
        return {.timeZero = (info.delay > 0 ? info.delay : kMp3DecoderDelay) - first.header.samples};
    }
    if ((info.delay != 0 || info.padding != 0) && !info.isStaleFor(bytes.size() - first.offset)) {
        return {info.delay + kMp3DecoderDelay, std::max(info.padding - kMp3DecoderDelay, 0)};
    }
    // osu! sets an option that keeps its old maps in time, by which BASS assumes nothing.
    if (game == Mp3Zero::Osu) return {};
    return {.timeZero = findItunesDelay(bytes, first.offset).value_or(0) + kMp3DecoderDelay};
}

}  // namespace koolkey
