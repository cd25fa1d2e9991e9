#pragma once

#include <cstdint>
#include <optional>

#include "input/key.h"

namespace koolkey {

// This is a stretch in which no key was sampled.
struct SamplingGap {
    Instant endedAt;
    double ms = 0;
};

// This is where the Core thread gets its stamped edges.
class KeySource {
public:
    virtual ~KeySource() = default;

    virtual std::optional<KeyEdge> takeEdge() = 0;
    // Returns the gaps worth reporting since the lanes were watched: long ones, and each new longest.
    virtual std::optional<SamplingGap> takeGap() = 0;
    // Every edge stamped before this can be taken.
    virtual Instant sampledUntil() const = 0;
    virtual std::uint32_t sampleCount() const = 0;
};

}  // namespace koolkey
