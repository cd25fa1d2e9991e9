#include "audio/codecs/mp3_stream.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "audio/codecs/formats.h"
#include "audio/codecs/tags.h"
#include "audio/decoder.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kMp3Probes = 16;
constexpr int kMp3FramesInProbe = 24;
constexpr std::uint64_t kMp3ProbeReach = 4096;
// A file of up to this size is counted, which costs no more than probing it.
constexpr std::uint64_t kSmallMp3 = 256 * 1024;
// No header trims so many frames.
constexpr std::int64_t kMp3FramesPastLimit = 128;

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

Mp3Index::Mp3Index(ByteWindow bytes, const Mp3Frame& first)
    : bytes_(std::move(bytes)), format_(first.header), next_(first.offset) {
    bytes_.narrow(0, std::numeric_limits<std::uint32_t>::max());
    if (bytes_.size() <= kSmallMp3) countAll();
}

std::optional<Mp3Frame> Mp3Index::findNext() {
    auto header = Mp3Header::parse(bytes_.at(next_, Mp3Header::kSize));
    if (header && header->sameStreamAs(format_)) return Mp3Frame{next_, *header};

    const std::uint64_t afterTags = skipTags(bytes_, next_);
    auto found = findMp3Frame(bytes_, afterTags, bytes_.size());
    // Junk after the last frame is ordinary: tags of many kinds.
    metJunk_ = metJunk_ || (found && (found->offset != afterTags || !found->header.sameStreamAs(format_)));
    while (found && !found->header.sameStreamAs(format_)) {
        found = findMp3Frame(bytes_, found->end(), bytes_.size());
    }
    return found;
}

bool Mp3Index::has(std::int64_t number) {
    const std::int64_t most =
        kLongestAudioSeconds * format_.sampleRate / format_.samples + kMp3FramesPastLimit;
    while (number >= known() && !complete_) {
        const auto found = findNext();
        complete_ = !found || found->end() > bytes_.size() || known() == most;
        if (complete_) break;
        offsets_.push_back(static_cast<std::uint32_t>(found->offset));
        next_ = found->end();
    }
    return number < known();
}

std::string_view Mp3Index::frame(std::int64_t number) {
    const std::uint32_t offset = offsets_[number];
    const auto header = Mp3Header::parse(bytes_.at(offset, Mp3Header::kSize));
    return header ? bytes_.at(offset, header->size) : std::string_view();
}

std::int64_t Mp3Index::estimate() {
    if (complete_) return known();
    const std::uint64_t rest = bytes_.size() - next_;
    double frames = 0;
    for (std::uint64_t probe = 0; probe < kMp3Probes; ++probe) {
        const std::uint64_t from = next_ + rest * (2 * probe + 1) / (2 * kMp3Probes);
        const auto found = findMp3Frame(bytes_, from, from + kMp3ProbeReach);
        if (!found) continue;
        std::uint64_t offset = found->offset;
        int count = 0;
        for (; count < kMp3FramesInProbe; ++count) {
            const auto header = Mp3Header::parse(bytes_.at(offset, Mp3Header::kSize));
            if (!header) break;
            offset += header->size;
        }
        if (count == 0) continue;
        frames +=
            static_cast<double>(rest) / kMp3Probes * count / static_cast<double>(offset - found->offset);
    }
    return known() + std::llround(frames);
}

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
