#include "win32/windows_graphics.h"
#include "win32/embedded.h"
#include "win32/gdi_typesetter.h"
#include "win32/wic.h"

namespace koolkey {

Graphics windowsGraphics() {
    return {[]() -> std::unique_ptr<Typesetter> { return std::make_unique<GdiTypesetter>(); }, openWithWic,
            encodePngWithWic, embeddedFiles().folder("resources/sprites")};
}

}  // namespace koolkey
