#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "audio/decoder_window.h"
#include "audio/frames.h"

namespace koolkey {

// Finds where drum hits and other sharp attacks begin, in sound at the mixer's rate.
class TransientFinder {
public:
    // Of two transients that are closer than this, only the stronger counts.
    static constexpr std::int64_t kLeastGap = framesIn(36);

    // The window must hold everything from `frame` on that has not been scanned.
    void restart(std::int64_t frame);
    // Appends the transients before `frame` that were not found before. It reads some way further.
    void scanTo(std::int64_t frame, DecoderWindow& window, std::deque<std::int64_t>& transients);

private:
    // These are the energies of the signal, its slope and its curvature, each with more weight on the treble.
    using Energies = std::array<float, 3>;

    struct Slice {
        Energies energy{};
        Energies level{};  // The energy of the last few slices, up to this one.
        float rise = 0;    // How far `level` stands above the recent past.
    };

    Slice& slice(std::int64_t index) { return slices_[static_cast<std::uint64_t>(index) % slices_.size()]; }
    void measure(const float* stereo);
    bool isStrongest(std::int64_t index);
    std::int64_t attackWithin(std::int64_t index);

    std::array<Slice, 128> slices_{};
    std::int64_t next_ = 0;
};

}  // namespace koolkey
