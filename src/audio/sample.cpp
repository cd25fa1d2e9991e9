#include "audio/sample.h"

#include "audio/frames.h"
#include "audio/track.h"

namespace koolkey {
namespace {

// A sound this short is one note or hit. It is never stretched: only its start has to be in time.
constexpr std::int64_t kBriefSeconds = 2;
// A file may be this much longer than it claimed; the rest of it is cut off.
constexpr std::int64_t kLengthAllowance = framesIn(10'000);

}  // namespace

bool Sample::soundsTheSameAt(Tempo tempo) const {
    return tempo == tempo_ || (brief_ && tempo.keepPitch && tempo_.keepPitch);
}

void Sample::addTo(std::span<float> stereo, std::int64_t frame, float gain) {
    int readers = readers_;
    if (readers == kUnloaded || !readers_.compare_exchange_strong(readers, readers + 1)) return;
    const std::int64_t count =
        std::min<std::int64_t>(std::ssize(stereo) / 2, std::ssize(pcm_) / channels_ - frame);
    const float scale = gain / kPcmFullScale;
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int16_t* pcm = &pcm_[(frame + i) * channels_];
        stereo[2 * i] += scale * pcm[0];
        stereo[2 * i + 1] += scale * pcm[channels_ - 1];
    }
    --readers_;
}

std::unique_ptr<Decoder> Sample::open(const SystemCodecs& codecs) {
    auto source = openSound(file_, codecs);
    if (!source) {
        refuse(source.error().message);
        return nullptr;
    }
    brief_ = (*source)->length() <= kBriefSeconds * (*source)->sampleRate();
    auto opened = atTempo(std::move(*source), brief_ && tempo_.keepPitch ? Tempo{} : tempo_);
    if (length_ == kUnknownLength) length_ = opened->length();
    return opened;
}

void Sample::load(Decoder& opened) {
    const std::int64_t most = 2 * (length_ + kLengthAllowance);
    pcm_.reserve(2 * length_);
    std::array<float, 4096> chunk;
    while (std::ssize(pcm_) < most) {
        const std::size_t got = 2 * opened.read(chunk);
        pcm_.resize(pcm_.size() + got);
        std::transform(chunk.data(), chunk.data() + got, pcm_.data() + pcm_.size() - got, toPcm);
        if (got < chunk.size()) break;
    }
    length_ = std::ssize(pcm_) / 2;
    foldToMonoIfAlike();
    pcm_.shrink_to_fit();
    if (!opened.warning().empty()) warning_ = named(file_.name, opened.warning());
    readers_ = 0;
}

void Sample::foldToMonoIfAlike() {
    channels_ = 2;
    for (std::size_t i = 0; i < pcm_.size(); i += 2) {
        if (pcm_[i] != pcm_[i + 1]) return;
    }
    for (std::size_t i = 0; i < pcm_.size(); i += 2) pcm_[i / 2] = pcm_[i];
    pcm_.resize(pcm_.size() / 2);
    channels_ = 1;
}

void Sample::refuse(const Message& sentence) {
    pcm_ = std::vector<std::int16_t>();
    length_ = 0;
    readers_ = 0;
    warning_ = named(file_.name, sentence);
}

void Sample::tryUnload() {
    int unread = 0;
    if (readers_.compare_exchange_strong(unread, kUnloaded)) pcm_ = std::vector<std::int16_t>();
}

}  // namespace koolkey
