#include "audio/codecs/mp3_parts.h"

#include <algorithm>

#include "audio/codecs/joined.h"
#include "audio/codecs/tags.h"

namespace koolkey {
namespace {

// No frame is this large.
constexpr std::uint64_t kMp3PartProbeReach = 2048;

bool needSameCodec(const Mp3Header& a, const Mp3Header& b) {
    return a.sameStreamAs(b) && a.channels == b.channels;
}

// A lone frame of another format is damage.
bool startsOtherPart(ByteWindow& bytes, const Mp3Frame& frame, const Mp3Header& format) {
    if (frame.header.layer != format.layer || needSameCodec(frame.header, format)) return false;
    const auto next = Mp3Header::parse(bytes.at(frame.end(), Mp3Header::kSize));
    return next && needSameCodec(*next, frame.header);
}

std::optional<Mp3Frame> mp3FrameAfter(ByteWindow& bytes, const Mp3Frame& frame) {
    const auto next = Mp3Header::parse(bytes.at(frame.end(), Mp3Header::kSize));
    if (next && next->sameStreamAs(frame.header)) return Mp3Frame{frame.end(), *next};
    return findMp3Frame(bytes, skipTags(bytes, frame.end()), bytes.size());
}

}  // namespace

std::vector<Mp3Frame> findMp3Parts(ByteWindow& bytes, const Mp3Frame& first) {
    std::vector<Mp3Frame> parts{first};
    const auto differsAt = [&](std::uint64_t offset) {
        const auto found = findMp3Frame(bytes, offset, offset + kMp3PartProbeReach);
        return found && !needSameCodec(found->header, first.header);
    };
    const std::uint64_t size = bytes.size() - std::min(first.offset, bytes.size());
    if (!differsAt(first.offset + size / 2) && !differsAt(bytes.size() - std::min(size, kMp3PartProbeReach)))
        return parts;
    for (auto frame = mp3FrameAfter(bytes, first); frame && parts.size() <= kMostJoinedSounds;
         frame = mp3FrameAfter(bytes, *frame)) {
        if (startsOtherPart(bytes, *frame, parts.back().header)) parts.push_back(*frame);
    }
    return parts;
}

}  // namespace koolkey
