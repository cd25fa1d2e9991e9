#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "audio/system_codecs.h"
#include "base/files.h"
#include "base/music_start.h"
#include "base/result.h"

namespace koolkey {

constexpr int kLowestSampleRate = 1000;
constexpr int kHighestSampleRate = 384000;
constexpr std::int64_t kLongestAudioSeconds = 3 * 60 * 60;

// One audio file, decoded as it is read, in bounded memory. A frame is a left and a right sample, and frame 0
// is what the chart's own game plays at time 0. Not thread-safe, but separate decoders may run at once.
class Decoder {
public:
    virtual ~Decoder() = default;

    virtual int sampleRate() const = 0;
    // Returns the length in frames. For an MP3 without a header or a damaged file it is an estimate until the
    // end has been read, so let `read` say where the end is.
    virtual std::int64_t length() const = 0;

    // Fills `stereo` with left, right, left...: finite, and full scale at 1, which lossy codecs overshoot.
    // Returns the number of frames, which is less than `stereo.size() / 2` only at the end.
    virtual std::size_t read(std::span<float> stereo) = 0;
    // The next `read` starts at exactly this frame, which is not negative; past the end it gives nothing.
    virtual void seek(std::int64_t frame) = 0;

    // Describes the first damage met so far, or is empty.
    const Message& warning() const { return warning_; }

protected:
    void warn(const Message& sentence) {
        if (warning_.empty() && !sentence.empty()) warning_ = sentence;
    }

private:
    Message warning_;
};

// Detects the format from the content. An empty file is a sound of length 0. `codecs` is copied.
Result<std::unique_ptr<Decoder>> openAudio(std::unique_ptr<ByteSource> source, const SystemCodecs& codecs,
                                           Mp3Zero zero = Mp3Zero::Osu);

}  // namespace koolkey
