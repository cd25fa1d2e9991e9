#pragma once

#include "render/graphics.h"

namespace koolkey {

// Opens any picture that the Windows Imaging Component reads. More than 100 megapixels are refused.
Result<std::unique_ptr<PictureReader>> openWithWic(std::string file);

Result<std::string> encodePngWithWic(const Image& image);

}  // namespace koolkey
