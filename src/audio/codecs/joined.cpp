#include "audio/codecs/formats.h"

#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/frames.h"
#include "audio/track.h"

namespace koolkey {
namespace {

constexpr std::int64_t kJoinedFramesAtOnce = 2048;

struct JoinedPart {
    int sampleRate = 0;
    std::int64_t length = 0;
};

class JoinedDecoder final : public BlockDecoder {
public:
    JoinedDecoder(const std::vector<JoinedPart>& parts, int rate, OpenPart open, const Message& warning)
        : BlockDecoder(rate), open_(std::move(open)) {
        for (const JoinedPart& part : parts) {
            starts_.push_back(starts_.back() + (part.length * rate + part.sampleRate - 1) / part.sampleRate);
        }
        warn(warning);
    }

    std::int64_t length() const override { return starts_.back(); }

private:
    void restartBefore(std::int64_t frame) override {
        next_ = frame;
        mustSeek_ = true;
    }

    bool decodeBlock(Block& block) override {
        if (next_ >= length()) return false;
        const auto part =
            static_cast<std::size_t>(std::ranges::upper_bound(starts_, next_) - starts_.begin() - 1);
        if ((!current_ || part != currentPart_) && !turnTo(part)) return false;
        if (std::exchange(mustSeek_, false)) current_->seek(next_ - starts_[part]);

        // A part that falls short ends in silence, so that the next keeps its time.
        const std::int64_t left = starts_[part + 1] - next_;
        const std::int64_t frames = std::min(left, kJoinedFramesAtOnce);
        // A part only notices that it was cut when asked for more than it has.
        block.stereo.assign(2 * (frames == left ? frames + 1 : frames), 0.0F);
        current_->read(block.stereo);
        block.stereo.resize(2 * frames);
        warn(current_->warning());
        block.start = next_;
        next_ = block.end();
        return true;
    }

    bool turnTo(std::size_t part) {
        current_.reset();
        auto opened = open_(part);
        if (!opened) {
            warn(msg(kAudioCutShort));
            return false;
        }
        current_ = std::move(*opened);
        if (current_->sampleRate() != sampleRate()) current_ = resampled(std::move(current_), Rate{});
        currentPart_ = part;
        mustSeek_ = true;
        return true;
    }

    OpenPart open_;
    std::vector<std::int64_t> starts_{0};  // The last entry is the end of the last part.
    std::unique_ptr<Decoder> current_;
    std::size_t currentPart_ = 0;
    std::int64_t next_ = 0;
    bool mustSeek_ = true;
};

}  // namespace

Result<std::unique_ptr<Decoder>> openJoined(std::size_t parts, OpenPart open) {
    if (parts == 1) return open(0);
    if (parts > kMostJoinedSounds) {
        return Error{msg("audio.too_many_joined", kMostJoinedSounds)};
    }
    std::vector<JoinedPart> playable;
    Message warning;
    while (playable.size() < parts && warning.empty()) {
        const auto opened = open(playable.size());
        if (!opened && playable.empty()) return opened.error();
        if (opened) {
            // This length is enough to be refused, and far from overflowing.
            const std::int64_t most = kLongestAudioSeconds * (*opened)->sampleRate() + 1;
            playable.push_back({(*opened)->sampleRate(), std::min((*opened)->length(), most)});
        } else {
            // Its length is unknown, so nothing after it could be in time.
            warning = msg("audio.joined_cut_short", playable.size(), opened.error().message);
        }
    }
    const int firstRate = playable.front().sampleRate;
    const bool alike =
        std::ranges::count(playable, firstRate, &JoinedPart::sampleRate) == std::ssize(playable);
    return std::make_unique<JoinedDecoder>(playable, alike ? firstRate : kMixRate, std::move(open), warning);
}

}  // namespace koolkey
