#pragma once

#include "audio/system_codecs.h"

namespace koolkey {

// It is the OpenMedia of Windows. Media Foundation is loaded by the first call, since the N editions of
// Windows lack it.
Result<std::unique_ptr<MediaStream>> openWithMediaFoundation(std::shared_ptr<ByteSource> file);

}  // namespace koolkey
