#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/tags.h"
#include "audio/flac/frame.h"

namespace koolkey {
namespace {

// A broken frame may take as long to decode as thousands of small ones, and gives no sound for it.
constexpr int kMostBrokenFlacFrames = 1000;

class FlacDecoder final : public BlockDecoder {
public:
    FlacDecoder(ByteWindow bytes, const flac::StreamInfo& stream, std::uint64_t firstOffset)
        : BlockDecoder(stream.sampleRate),
          bytes_(std::move(bytes)),
          stream_(stream),
          firstOffset_(firstOffset),
          endOffset_(startOfLastTags(bytes_, firstOffset)) {
        // A piece of a longer stream keeps that stream's numbers, and perhaps its length.
        if (const auto first = headerAt(firstOffset_)) origin_ = first->firstSample;
        length_ = origin_ == 0 && stream.length > 0 ? stream.length : measureLength();
    }

    std::int64_t length() const override { return length_; }

private:
    struct Frame {
        std::uint64_t offset = 0;
        std::uint64_t end = 0;
        flac::FrameHeader header;
    };

    std::optional<flac::FrameHeader> headerAt(std::uint64_t offset) {
        return flac::parseFrameHeader(bytes_.at(offset, flac::kLongestFrameHeader), stream_);
    }

    // Decodes the first intact frame that starts in [from, before), and not before that sample.
    std::optional<Frame> findFrame(std::uint64_t from, std::uint64_t before, std::int64_t leastSample) {
        for (; brokenFrames_ < kMostBrokenFlacFrames; ++from) {
            from = bytes_.find("\xFF", from, before);
            if (from >= before) break;
            const std::optional<flac::FrameHeader> header = headerAt(from);
            if (!header || header->firstSample < leastSample) continue;
            if (const auto size = frames_.decode(bytes_, from, *header))
                return Frame{from, from + *size, *header};
            ++brokenFrames_;
        }
        return std::nullopt;
    }

    // Moves to a frame shortly before that sample. A seek table would save a few reads, but may be stale.
    void bisect(std::int64_t sample) {
        constexpr std::uint64_t kNearEnough = 256;
        brokenFrames_ = 0;
        nextOffset_ = firstOffset_;
        nextSample_ = origin_;
        for (std::uint64_t high = endOffset_; nextSample_ < sample && nextOffset_ + kNearEnough < high;) {
            const std::uint64_t middle = nextOffset_ + (high - nextOffset_) / 2;
            const std::optional<Frame> frame = findFrame(middle, high, nextSample_);
            if (frame && frame->header.firstSample <= sample) {
                nextOffset_ = frame->offset;
                nextSample_ = frame->header.firstSample;
            } else {
                high = middle;
            }
        }
    }

    std::optional<Frame> takeFrame() {
        const std::optional<Frame> frame = findFrame(nextOffset_, endOffset_, nextSample_);
        if (!frame) return std::nullopt;
        nextOffset_ = frame->end;
        nextSample_ = frame->header.endSample();
        return frame;
    }

    std::int64_t measureLength() {
        bisect(INT64_MAX);
        while (takeFrame()) continue;
        return nextSample_ - origin_;
    }

    void restartBefore(std::int64_t frame) override { bisect(origin_ + frame); }

    bool decodeBlock(Block& block) override {
        const std::int64_t due = nextSample_ - origin_;
        // Past the stated end, only sound that follows directly is taken.
        const bool beyond = due >= length_ && !headerAt(nextOffset_);
        const std::optional<Frame> frame = beyond ? std::nullopt : takeFrame();
        if (!frame) {
            if (due < length_ || headerAt(nextOffset_)) warn(msg(kAudioCutShort));
            return false;
        }
        block.start = frame->header.firstSample - origin_;
        if (block.start != due) warn(msg(kAudioDamaged));
        frames_.giveSamples(frame->header, block.stereo);
        foldToStereo(block.stereo, frame->header.channels, SpeakerOrder::Wav);
        return true;
    }

    ByteWindow bytes_;
    flac::StreamInfo stream_;
    flac::FrameDecoder frames_;
    std::uint64_t firstOffset_;
    std::uint64_t endOffset_;
    std::int64_t origin_ = 0;  // The number of the sample that is frame 0.
    std::int64_t length_ = 0;
    std::uint64_t nextOffset_ = 0;
    std::int64_t nextSample_ = 0;
    int brokenFrames_ = 0;  // They are counted since the last seek.
};

}  // namespace

Result<std::unique_ptr<Decoder>> openFlac(ByteWindow bytes) {
    const std::vector<flac::MetadataBlock> blocks = flac::listMetadata(bytes);
    const Result<flac::StreamInfo> stream = flac::readStreamInfo(bytes, blocks);
    if (!stream) return stream.error();
    return std::make_unique<FlacDecoder>(std::move(bytes), *stream, blocks.back().end());
}

}  // namespace koolkey
