#include "input/key_manager.h"

namespace koolkey {

KeyManager::KeyManager(KeySource& sampler) : sampler_(sampler) {
    constexpr std::size_t kRoomForAFrame = 256;
    edges_.reserve(kRoomForAFrame);
    gaps_.reserve(kRoomForAFrame);
}

void KeyManager::update() {
    // This is read first: every edge stamped before it is then already in the queue.
    sampledUntil_ = sampler_.sampledUntil();
    edges_.clear();
    gaps_.clear();
    while (const auto edge = sampler_.takeEdge()) edges_.push_back(*edge);
    while (const auto gap = sampler_.takeGap()) gaps_.push_back(*gap);
    countSamples();
    states_.update(edges_);
    bindings_.dispatch(states_, edges_);
}

void KeyManager::countSamples() {
    constexpr double kCountingMs = 500;
    const double counted = sampledUntil_ - countingSince_;
    if (counted < kCountingMs) return;
    const std::uint32_t samples = sampler_.sampleCount();
    samplesPerSecond_ = 1000.0 * (samples - samplesBefore_) / counted;
    samplesBefore_ = samples;
    countingSince_ = sampledUntil_;
}

}  // namespace koolkey
