#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "input/bindings.h"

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

// Gives each key and mouse button one state for the whole frame, and hands over the frame's edges.
class KeyManager {
public:
    explicit KeyManager(KeySource& sampler);

    // Takes what has been sampled since the last frame, and calls the bindings. Returns whether anything has
    // come of it.
    bool update();

    const KeyStates& states() const { return states_; }
    std::span<const KeyEdge> edges() const { return edges_; }
    std::span<const SamplingGap> gaps() const { return gaps_; }
    // No edge still to come is stamped earlier than this.
    Instant sampledUntil() const { return sampledUntil_; }
    double samplesPerSecond() const { return samplesPerSecond_; }
    Bindings& bindings() { return bindings_; }

private:
    KeySource& sampler_;
    KeyStates states_;
    Bindings bindings_;
    std::vector<KeyEdge> edges_;
    std::vector<SamplingGap> gaps_;
    Instant sampledUntil_;
    Instant countingSince_;
    std::uint32_t samplesBefore_ = 0;
    double samplesPerSecond_ = 0;
};

}  // namespace koolkey
