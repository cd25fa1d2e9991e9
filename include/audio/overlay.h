#pragma once

#include "audio/limiter.h"
#include "audio/sample.h"
#include "base/spsc_queue.h"

namespace koolkey {

// Mixes in short sounds that belong to no schedule, such as the menus'. It never allocates or waits.
class Overlay {
public:
    // The frame thread calls it. The sample must be loaded, and must outlive the overlay.
    void request(Sample& sample, float gain) { requests_.push({&sample, gain}); }

    // The audio thread calls the rest. This one returns whether there were any requests.
    bool takeRequests();
    bool sounding() const { return voiceCount_ > 0; }
    // With `fadeOut`, every sound ends within this block.
    void addTo(MixBlock& mix, bool fadeOut);
    void silence() { voiceCount_ = 0; }

private:
    struct Voice {
        Sample* sample = nullptr;
        float gain = 0;
        std::int64_t frame = 0;
    };

    SpscQueue<Voice, 16> requests_;
    std::array<Voice, 8> voices_;
    std::size_t voiceCount_ = 0;
    Limiter limiter_;
};

}  // namespace koolkey
