#include "input/key_manager.h"

#include <utility>

namespace koolkey {

KeyManager::KeyManager(KeySource& sampler) : sampler_(sampler) {
    constexpr std::size_t kRoomForAFrame = 256;
    edges_.reserve(kRoomForAFrame);
    gaps_.reserve(kRoomForAFrame);
}

bool KeyManager::update() {
    // This is read first: every edge stamped before it is then already in the queue.
    sampledUntil_ = sampler_.sampledUntil();
    edges_.clear();
    gaps_.clear();
    while (const auto edge = sampler_.takeEdge()) edges_.push_back(*edge);
    while (const auto gap = sampler_.takeGap()) gaps_.push_back(*gap);

    constexpr double kCountingMs = 500;
    if (const double counted = sampledUntil_ - countingSince_; counted >= kCountingMs) {
        const std::uint32_t samples = sampler_.sampleCount();
        samplesPerSecond_ = 1000.0 * (samples - std::exchange(samplesBefore_, samples)) / counted;
        countingSince_ = sampledUntil_;
    }
    states_.update(edges_);
    return bindings_.dispatch(states_, edges_);
}

}  // namespace koolkey
