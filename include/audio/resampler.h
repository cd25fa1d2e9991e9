#pragma once

#include <memory>

#include "audio/decoder.h"
#include "base/time.h"

namespace koolkey {

// Resamples the source to the mixer's rate and to `speed`, with the pitch following. Nothing is delayed, and
// what is read after a seek is exactly what reading up to there would give.
std::unique_ptr<Decoder> resampled(std::unique_ptr<Decoder> source, Rate speed);

}  // namespace koolkey
