#pragma once

#include "render/graphics.h"

namespace koolkey {

// Returns GDI for text, WIC for pictures, and the sprites inside the exe.
Graphics windowsGraphics();

}  // namespace koolkey
