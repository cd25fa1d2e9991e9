#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "audio/vorbis/codebook.h"

namespace koolkey::vorbis {

struct FloorCurve {
    // Floor 0 uses these.
    double amplitude = 0;
    std::array<float, 255> coefficients{};
    // Floor 1 uses the height of each point, which is negative if the line passes it by.
    std::array<int, 65> heights{};
};

// The rough outline of a spectrum, by which its residue is multiplied.
class Floor {
public:
    virtual ~Floor() = default;
    // Returns false if the header is not valid. The books must outlive the floor.
    virtual bool parse(BitReader& bits, Codebooks books) = 0;
    // Returns false if the channel is silent in this packet.
    virtual bool read(BitReader& bits, FloorCurve& curve) const = 0;
    virtual void apply(const FloorCurve& curve, std::span<float> spectrum) const = 0;
};

std::unique_ptr<Floor> makeFloor0();
std::unique_ptr<Floor> makeFloor1();

}  // namespace koolkey::vorbis
