#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/vorbis/codebook.h"

namespace koolkey::vorbis {

// The fine detail of the spectra, as sums of vectors from codebooks.
class Residue {
public:
    struct Channel {
        float* spectrum = nullptr;
        bool coded = false;
    };

    // It is kept between packets, to save allocations.
    struct Scratch {
        std::vector<std::uint8_t> classes;
        std::vector<float> interleaved;
    };

    // The books must outlive the residue.
    static std::optional<Residue> parse(BitReader& bits, Codebooks books);

    // The spectra have `size` values each, a multiple of four, and must be zero.
    void read(BitReader& bits, std::span<const Channel> channels, std::size_t size, Scratch& scratch) const;

private:
    static constexpr int kMostPasses = 8;

    void readVectors(BitReader& bits, std::span<float* const> vectors, std::size_t size,
                     std::vector<std::uint8_t>& classes) const;
    bool readClasses(BitReader& bits, std::span<std::uint8_t> classes) const;
    bool readPartition(BitReader& bits, const Codebook& book, float* values) const;

    int type_ = 0;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::size_t partitionSize_ = 0;
    int passes_ = 1;
    const Codebook* classBook_ = nullptr;
    std::vector<std::array<const Codebook*, kMostPasses>> books_;  // By class, then by pass.
};

}  // namespace koolkey::vorbis
