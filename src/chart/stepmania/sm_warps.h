#pragma once

#include "sm_timing.h"

namespace koolkey {

// Negative BPMs and stops in an .sm file run the clock backwards. As in StepMania, they become warps.
void turnNegativesIntoWarps(SmTiming& timing);

}  // namespace koolkey
