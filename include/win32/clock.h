#pragma once

#include "base/time.h"

namespace koolkey {

// Reads the performance counter. Any thread may call it.
Instant now();

}  // namespace koolkey
