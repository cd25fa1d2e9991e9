#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "audio/decoder.h"

namespace koolkey {

// A sliding window on a decoder's frames, with silence before its start and after its end.
class DecoderWindow {
public:
    explicit DecoderWindow(std::unique_ptr<Decoder> source) : source_(std::move(source)) {}

    const Decoder& source() const { return *source_; }
    // The end is known once it has been read.
    std::optional<std::int64_t> end() const { return end_; }

    // Empties the window and moves it to `frame`, which may be negative.
    void restart(std::int64_t frame);
    void extendTo(std::int64_t frame);
    void forgetBefore(std::int64_t frame);
    // The pointer is valid until the window changes.
    const float* at(std::int64_t frame) const { return &samples_[2 * (frame - first_)]; }

private:
    std::unique_ptr<Decoder> source_;
    std::vector<float> samples_;
    std::int64_t first_ = 0;
    std::optional<std::int64_t> end_;
};

}  // namespace koolkey
