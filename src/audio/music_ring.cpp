#include "audio/music_ring.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr std::int64_t kRingFrames = 1 << 16;  // A second and a half.
constexpr std::int64_t kRingWriteFrames = 4096;

}  // namespace

MusicRing::MusicRing(std::int64_t from)
    : samples_(2 * kRingFrames), written_(std::max<std::int64_t>(from, 0)), read_(written_.load()) {}

bool MusicRing::hasRoom() const {
    return written_ + kRingWriteFrames <= read_ + kRingFrames;
}

std::size_t MusicRing::write(Decoder* track) {
    const std::int64_t at = written_ % kRingFrames;
    const std::int64_t frames = std::min(kRingWriteFrames, kRingFrames - at);
    const std::span<float> into = std::span(samples_).subspan(2 * at, 2 * frames);
    const std::size_t got = track ? track->read(into) : 0;
    std::ranges::fill(into.subspan(2 * got), 0.0F);
    written_ += frames;
    return got;
}

std::int64_t MusicRing::read(std::int64_t frame, std::span<float> stereo) {
    std::ranges::fill(stereo, 0.0F);
    const std::int64_t end = frame + std::ssize(stereo) / 2;
    if (end <= 0) return 0;
    const std::int64_t first = std::max<std::int64_t>(frame, 0);
    const std::int64_t last = std::clamp(written_.load(), first, end);
    for (std::int64_t at = first; at < last; ++at) {
        stereo[2 * (at - frame)] = samples_[2 * (at % kRingFrames)];
        stereo[2 * (at - frame) + 1] = samples_[2 * (at % kRingFrames) + 1];
    }
    read_ = end;
    return end - last;
}

}  // namespace koolkey
