#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "audio/fourier.h"

namespace koolkey::vorbis {

// The inverse MDCT for one size of block, in two steps. A block's samples are only its spectrum's DCT-IV
// unfolded, so the unfolding is left until two blocks are overlapped.
class Transform {
public:
    // `size` is the spectrum's, half the block's: a power of two from 32 up.
    explicit Transform(std::size_t size);

    std::size_t size() const { return size_; }

    // Computes the DCT-IV in place. The scratch is grown as needed.
    void apply(float* values, std::vector<Quad>& scratch) const;

    // Writes the samples from the middle of one block to the middle of the next, half of each one's size,
    // given the DCT-IV of both. Call it on the smaller block's transform.
    void overlap(std::span<const float> previous, std::span<const float> current, float* out) const;

private:
    std::size_t size_;
    Fourier fourier_;
    std::vector<Quad> twiddlesBefore_;
    std::vector<Quad> twiddlesAfter_;
    std::vector<float> window_;  // Only the rising half is stored.
};

}  // namespace koolkey::vorbis
