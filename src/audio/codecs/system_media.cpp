#include <algorithm>
#include <cmath>

#include <utility>
#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/mp4.h"
#include "base/message.h"

namespace koolkey {
namespace {

// Systems differ in whether they honour a stated priming. So they get the file without it, and give every
// sample.
class UnprimedFile final : public ByteSource {
public:
    UnprimedFile(ByteWindow bytes, std::vector<Mp4Box> hidden)
        : bytes_(std::move(bytes)), hidden_(std::move(hidden)) {}

    std::uint64_t size() const override { return bytes_.size(); }
    std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
        constexpr std::string_view kIgnoredType = "free";
        const std::size_t count = bytes_.at(offset, into.size()).copy(into.data(), into.size());
        for (const Mp4Box& box : hidden_) {
            for (std::size_t i = 0; i < kIgnoredType.size(); ++i) {
                const std::uint64_t at = box.typeOffset + i;
                if (at >= offset && at - offset < count) into[at - offset] = kIgnoredType[i];
            }
        }
        return count;
    }

private:
    ByteWindow bytes_;
    std::vector<Mp4Box> hidden_;
};

std::optional<MediaBlock> nextSoundOf(MediaStream& stream) {
    constexpr int kMostEmptyBlocks = 10'000;
    for (int i = 0; i < kMostEmptyBlocks; ++i) {
        std::optional<MediaBlock> block = stream.read();
        if (!block || !block->samples.empty()) return block;
    }
    return std::nullopt;
}

// A block's place is found by counting frames. Only in MP4, whose tables give each block's exact time, does a
// seek trust a time stamp. Other formats are decoded from their start.
class SystemMediaDecoder final : public BlockDecoder {
public:
    using Reopen = std::function<Result<std::unique_ptr<MediaStream>>()>;

    // The first block has been read, since only that settles the format.
    SystemMediaDecoder(Reopen reopen, std::unique_ptr<MediaStream> stream, MediaBlock first,
                       const std::optional<Mp4Layout>& mp4)
        : BlockDecoder(first.sampleRate),
          reopen_(std::move(reopen)),
          stream_(std::move(stream)),
          pending_(std::move(first)),
          hasExactStamps_(mp4.has_value()),
          priming_(mp4 ? framesOf(mp4->primingSeconds) : 0),
          length_(framesOf(mp4 && mp4->lengthSeconds ? *mp4->lengthSeconds : stream_->seconds())) {
        firstFrame_ = next_ = hasExactStamps_ ? frameOf(*pending_) : 0;
    }

    std::int64_t length() const override { return length_; }

private:
    // A codec needs some blocks to settle, and a seek is not promised to land where it was asked to.
    static constexpr double kLeadSeconds = 0.5;
    static constexpr double kSettlingSeconds = 0.1;

    std::int64_t framesOf(double seconds) const {
        constexpr double kFurthest = 2 * kLongestAudioSeconds;
        return std::llround(std::clamp(seconds, -kFurthest, kFurthest) * sampleRate());
    }
    std::int64_t frameOf(const MediaBlock& block) const { return framesOf(block.seconds) - priming_; }

    void restartBefore(std::int64_t frame) override {
        const bool ahead = stream_ && frame >= next_;
        if (ahead && (!hasExactStamps_ || frame - next_ < framesOf(2 * kLeadSeconds))) return;
        if (hasExactStamps_ && stream_ && jumpBefore(frame)) return;
        pending_.reset();
        stream_.reset();
        if (auto opened = reopen_()) stream_ = std::move(*opened);
        next_ = firstFrame_;
    }

    bool jumpBefore(std::int64_t frame) {
        const double seconds = static_cast<double>(std::min(frame, length_) + priming_) / sampleRate();
        for (double lead = kLeadSeconds; lead < seconds; lead *= 4) {
            if (!stream_->seek(seconds - lead)) return false;
            pending_ = nextSoundOf(*stream_);
            if (!pending_) continue;
            next_ = frameOf(*pending_);
            if (next_ + framesOf(kSettlingSeconds) <= frame) return true;
        }
        return false;
    }

    bool decodeBlock(Block& block) override {
        std::optional<MediaBlock> got = std::exchange(pending_, std::nullopt);
        if (!got && stream_) got = nextSoundOf(*stream_);
        if (!got || got->sampleRate != sampleRate() || !checkAudioFormat(sampleRate(), got->channels)) {
            if (got || !stream_ || stream_->failed()) warn(msg(kAudioCutShort));
            block.stereo.clear();
            return false;
        }
        pcmToStereo(got->samples, got->channels, block.stereo);
        block.start = next_;
        next_ = block.end();
        return true;
    }

    Reopen reopen_;
    std::unique_ptr<MediaStream> stream_;
    std::optional<MediaBlock> pending_;
    bool hasExactStamps_;
    std::int64_t priming_;
    std::int64_t length_;
    std::int64_t firstFrame_ = 0;
    std::int64_t next_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> openWithSystem(ByteWindow bytes, std::string_view format,
                                                const SystemCodecs& codecs) {
    if (!codecs.openMedia) return unsupportedAudio(format);
    std::optional<Mp4Layout> mp4;
    if (isMp4(bytes.at(0, kAudioHeadSize))) mp4 = readMp4Layout(bytes);
    const auto file =
        std::make_shared<UnprimedFile>(std::move(bytes), mp4 ? mp4->primingBoxes : std::vector<Mp4Box>());
    const auto reopen = [file, open = codecs.openMedia] { return open(file); };

    Result<std::unique_ptr<MediaStream>> stream = reopen();
    if (!stream) return Error{msg("music.needs_media_foundation", format)};
    std::optional<MediaBlock> first = *stream ? nextSoundOf(**stream) : std::nullopt;
    if (!first) return Error{msg("music.not_decoded", format)};
    if (const Status usable = checkAudioFormat(first->sampleRate, first->channels); !usable)
        return usable.error();
    return std::make_unique<SystemMediaDecoder>(reopen, std::move(*stream), std::move(*first), mp4);
}

}  // namespace koolkey
