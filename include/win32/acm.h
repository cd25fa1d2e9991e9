#pragma once

#include "audio/system_codecs.h"

namespace koolkey {

// Returns the codecs of the Audio Compression Manager, and Media Foundation for other formats. Nothing is
// loaded or measured until a file needs it. Any thread may use them: their calls take turns.
const SystemCodecs& acmCodecs();

}  // namespace koolkey
