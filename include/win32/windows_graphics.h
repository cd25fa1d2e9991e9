#pragma once

#include "render/graphics.h"
#include "win32/embedded.h"

namespace koolkey {

std::unique_ptr<Typesetter> makeGdiTypesetter();

// Opens any picture that the Windows Imaging Component reads. More than 100 megapixels are refused.
Result<std::unique_ptr<PictureReader>> openWithWic(std::string file);

Result<std::string> encodePngWithWic(const Image& image);

// Returns GDI for text, WIC for pictures, and the sprites inside the exe.
inline Graphics windowsGraphics() {
    return {makeGdiTypesetter, openWithWic, encodePngWithWic, embeddedFiles().folder("resources/sprites")};
}

}  // namespace koolkey
