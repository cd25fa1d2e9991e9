#pragma once

#include <string_view>

#include "render/image.h"

namespace koolkey {

// Returns a picture for a song that has none. The title alone picks its scene and colours, and every size
// shows the same picture about its middle. It holds no text. Any thread may call it.
Image generatedBackdrop(std::string_view title, Size size);

}  // namespace koolkey
