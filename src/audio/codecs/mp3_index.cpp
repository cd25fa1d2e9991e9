#include "audio/codecs/mp3_index.h"

#include <cmath>
#include <limits>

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

}  // namespace koolkey
