#pragma once

#include "base/embedded_files.h"
#include "render/back_buffer.h"
#include "render/graphics.h"

namespace koolkey::test {

// On Windows these are the game's own. Elsewhere, the disk is reached through the standard library, text is
// drawn as boxes, only what pngOf() writes is decoded, and the embedded files are read from the source tree.
const FileSystem& systemFiles();
const Graphics& graphics();
const EmbeddedFiles& embedded();

// Returns a PNG file with alpha, whose channels are the image's as they stand.
std::string pngOf(const Image& image);

// A surface whose window is an image. That is made black if its size is another, and must outlive the
// surface.
class MirroredSurface final : public Surface {
public:
    MirroredSurface(Size size, Image& window) : pixels_(size, kBlack), window_(window) {
        if (window.size() != size) window = pixels_;
    }

    Canvas canvas() override { return Canvas(pixels_); }
    bool present(std::span<const Rect> areas) override {
        for (const Rect& area : areas) Canvas(window_).clipped(area).copy(pixels_, 0, 0);
        return true;
    }

private:
    Image pixels_;
    Image& window_;
};

}  // namespace koolkey::test
