#pragma once

#include <memory>

#include "audio/decoder.h"
#include "base/time.h"

namespace koolkey {

// Time-stretches a source at the mixer's sample rate to `rate`, keeping its pitch. An attack at time t is
// heard once and unaltered, within 3 ms of t / rate.
std::unique_ptr<Decoder> stretched(std::unique_ptr<Decoder> source, Rate rate);

}  // namespace koolkey
