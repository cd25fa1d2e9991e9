#include "audio/codecs/block_decoder.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {

Status checkAudioFormat(std::int64_t sampleRate, int channels) {
    if (sampleRate < kLowestSampleRate || sampleRate > kHighestSampleRate) {
        return Error{msg("audio.other_sample_rate", formatGrouped(sampleRate),
                         formatGrouped(kLowestSampleRate), formatGrouped(kHighestSampleRate))};
    }
    if (channels < 1 || channels > kMostAudioChannels) {
        return Error{msg("audio.other_channels", channels, kMostAudioChannels)};
    }
    return {};
}

Error unsupportedAudio(std::string_view format) {
    return {msg("audio.other_format", format)};
}

std::size_t BlockDecoder::read(std::span<float> stereo) {
    // A length that was only estimated may turn out to be past the limit.
    const std::int64_t left = kLongestAudioSeconds * sampleRate_ - position_;
    const std::int64_t wanted = std::min(static_cast<std::int64_t>(stereo.size() / 2), left);
    if (wanted <= 0) return 0;
    if (mustRestart_) {
        block_ = {};
        mustRestart_ = ended_ = false;
        restartBefore(position_);
    }
    const std::int64_t first = position_;
    const std::int64_t stop = first + wanted;
    while (position_ < stop && !ended_) {
        float* out = stereo.data() + 2 * (position_ - first);
        if (block_.stereo.empty() || position_ >= block_.end()) {
            ended_ = !decodeBlock(block_);
        } else if (position_ < block_.start) {
            const std::int64_t count = std::min(stop, block_.start) - position_;
            std::fill_n(out, 2 * count, 0.0F);
            position_ += count;
        } else {
            const std::int64_t count = std::min(stop, block_.end()) - position_;
            std::copy_n(block_.stereo.data() + 2 * (position_ - block_.start), 2 * count, out);
            position_ += count;
        }
    }
    return static_cast<std::size_t>(position_ - first);
}

void BlockDecoder::seek(std::int64_t frame) {
    frame = std::max<std::int64_t>(frame, 0);
    mustRestart_ = mustRestart_ || frame != position_;
    position_ = frame;
}

}  // namespace koolkey
