#pragma once

#include <string>

#include "base/folder.h"
#include "render/graphics.h"

namespace koolkey {

struct Background {
    Image picture;
    bool generated = true;
    Message problem = {};  // It says why a file that is there could not be shown.
};

// Loads a set's picture so that it covers `size`, or else makes one from `title`. Any thread may call it.
Background loadBackground(const Graphics& graphics, const Folder& set, const std::string& file,
                          const std::string& title, Size size);

}  // namespace koolkey
