#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "audio/codecs/byte_window.h"
#include "audio/system_codecs.h"

namespace koolkey {

// The four bytes that start each frame of MPEG audio.
struct Mp3Header {
    static constexpr std::size_t kSize = 4;

    std::uint32_t bits = 0;
    MpegVersion version = MpegVersion::One;
    int layer = 0;
    bool hasCrc = false;
    int bitRate = 0;
    int sampleRate = 0;
    int channels = 0;
    int samples = 0;       // They are counted per channel.
    std::size_t size = 0;  // It includes the header.

    // Returns nothing for free format, whose frames do not state their size.
    static std::optional<Mp3Header> parse(std::string_view bytes);

    bool sameStreamAs(const Mp3Header& other) const {
        return layer == other.layer && sampleRate == other.sampleRate;
    }

    // A layer III frame is the header, the CRC if any, the side information and the main data. Its sound may
    // start in the main data of earlier frames: the bit reservoir.
    std::size_t sideInfoOffset() const { return kSize + (hasCrc ? 2 : 0); }
    std::size_t sideInfoSize() const;
    std::size_t mainDataSize() const { return size - sideInfoOffset() - sideInfoSize(); }
    std::size_t largestReservoir() const { return version == MpegVersion::One ? 511 : 255; }
};

// Returns how many bytes of main data from earlier frames this one needs.
std::size_t reservoirNeededBy(std::string_view frame, const Mp3Header& header);
// Makes a frame silent, while it still hands on its main data and `reservoir` earlier bytes.
void muteMp3Frame(std::string& frame, const Mp3Header& header, std::size_t reservoir);
std::string silentMp3Frame(const Mp3Header& like);

struct Mp3Frame {
    std::uint64_t offset = 0;
    Mp3Header header;

    std::uint64_t end() const { return offset + header.size; }
};

// Finds the first frame that starts in [from, before) and that the next frames confirm.
std::optional<Mp3Frame> findMp3Frame(ByteWindow& bytes, std::uint64_t from, std::uint64_t before);

}  // namespace koolkey
