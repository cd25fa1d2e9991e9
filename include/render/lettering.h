#pragma once

#include <memory>
#include <string_view>
#include "render/graphics.h"

namespace koolkey {

// The game's own lettering is made of strokes, so it is sharp at any size. It has capitals, which also stand
// for small letters, digits and the common signs.
bool canBeLettered(std::u32string_view text);

// Adds Weight::Display to a typesetter. A line that cannot be lettered is set in its bold.
std::unique_ptr<Typesetter> withLettering(std::unique_ptr<Typesetter> system);

}  // namespace koolkey
