#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/decoder.h"

namespace koolkey {

// A ring buffer from the music thread to the mixer. Frames keep their numbers, so music that comes too late
// is skipped and never played out of step.
class MusicRing {
public:
    // `from` is where the mixer starts. Before frame 0 there is silence.
    explicit MusicRing(std::int64_t from);

    // The music thread calls these three. written() is the frame that the track has to give next.
    std::int64_t written() const { return written_; }
    bool hasRoom() const;
    // Decodes a little more, pads it with silence, and returns how many frames came from `track`, if any.
    std::size_t write(Decoder* track);

    // The mixer calls it, with frames in order. Returns how many were not there yet; they are silent.
    std::int64_t read(std::int64_t frame, std::span<float> stereo);

private:
    std::vector<float> samples_;
    std::atomic<std::int64_t> written_;
    std::atomic<std::int64_t> read_;
};

}  // namespace koolkey
