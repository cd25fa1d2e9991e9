#include "audio/track.h"

#include <limits>

#include "audio/frames.h"

namespace koolkey {
namespace {

class LoopedExcerpt final : public Decoder {
public:
    LoopedExcerpt(std::unique_ptr<Decoder> track, std::int64_t from)
        : track_(std::move(track)),
          from_(from >= 0 && from < track_->length() ? from : track_->length() * 2 / 5) {
        seek(0);
    }

    int sampleRate() const override { return kMixRate; }
    std::int64_t length() const override { return std::numeric_limits<std::int64_t>::max(); }

    std::size_t read(std::span<float> stereo) override {
        std::size_t done = 0;
        while (2 * done < stereo.size()) {
            const std::span<float> rest = stereo.subspan(2 * done);
            const std::size_t got = track_->read(rest);
            fade(rest.first(2 * got));
            done += got;
            if (2 * got == rest.size()) break;
            if (played_ < kShortestLoop) return done;
            seek(0);
        }
        return done;
    }

    void seek(std::int64_t frame) override {
        played_ = frame % std::max<std::int64_t>(1, track_->length() - from_);
        track_->seek(from_ + played_);
    }

private:
    static constexpr float kFadeFrames = framesIn(400);
    // Anything shorter would be a buzz, and plays once.
    static constexpr std::int64_t kShortestLoop = framesIn(100);

    void fade(std::span<float> stereo) {
        const std::int64_t frames = track_->length() - from_;
        for (std::size_t i = 0; i < stereo.size(); i += 2, ++played_) {
            const auto fromEdge = static_cast<float>(std::min(played_, frames - played_));
            const float gain = std::clamp(fromEdge / kFadeFrames, 0.0F, 1.0F);
            stereo[i] *= gain;
            stereo[i + 1] *= gain;
        }
    }

    std::unique_ptr<Decoder> track_;
    std::int64_t from_;
    std::int64_t played_ = 0;
};

// Plays the source from its frame `first` on. If that is negative, silence comes before it.
class ShiftedTrack final : public Decoder {
public:
    ShiftedTrack(std::unique_ptr<Decoder> source, std::int64_t first)
        : source_(std::move(source)), first_(first) {
        seek(0);
        warn(source_->warning());
    }

    int sampleRate() const override { return source_->sampleRate(); }
    std::int64_t length() const override { return std::max<std::int64_t>(source_->length() - first_, 0); }

    std::size_t read(std::span<float> stereo) override {
        const auto silent =
            static_cast<std::size_t>(std::min<std::int64_t>(silenceLeft_, std::ssize(stereo) / 2));
        std::fill_n(stereo.begin(), 2 * silent, 0.0F);
        silenceLeft_ -= static_cast<std::int64_t>(silent);
        const std::size_t got = source_->read(stereo.subspan(2 * silent));
        warn(source_->warning());
        return silent + got;
    }

    void seek(std::int64_t frame) override {
        silenceLeft_ = std::max<std::int64_t>(-(frame + first_), 0);
        source_->seek(frame + first_ + silenceLeft_);
    }

private:
    std::unique_ptr<Decoder> source_;
    std::int64_t first_;
    std::int64_t silenceLeft_ = 0;
};

}  // namespace

Result<std::unique_ptr<Decoder>> openSound(const Folder::File& file, const SystemCodecs& codecs,
                                           MusicStart start) {
    auto source = file.open();
    if (!source) return source.error();
    auto decoder = openAudio(std::move(*source), codecs, start.mp3);
    // An empty file stands for no music, and must stay empty.
    if (!decoder || (*decoder)->length() == 0) return decoder;
    constexpr double kFurthest = kLongestAudioSeconds;
    const double seconds = std::clamp(start.laterMs / 1000, -kFurthest, kFurthest);
    const std::int64_t first = std::llround(seconds * (*decoder)->sampleRate());
    if (first == 0) return decoder;
    return std::make_unique<ShiftedTrack>(std::move(*decoder), first);
}

std::unique_ptr<Decoder> atTempo(std::unique_ptr<Decoder> source, Tempo tempo) {
    if (!tempo.keepPitch) return resampled(std::move(source), tempo.rate);
    return stretched(resampled(std::move(source), Rate{}), tempo.rate);
}

std::unique_ptr<Decoder> loopedExcerpt(std::unique_ptr<Decoder> track, std::int64_t from) {
    return std::make_unique<LoopedExcerpt>(std::move(track), from);
}

}  // namespace koolkey
