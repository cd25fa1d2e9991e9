#include "render/pictures.h"

namespace koolkey::test {

Rect extentOfChange(const Image& before, const Image& after) {
    Rect extent;
    for (int y = 0; y < before.height(); ++y) {
        const std::uint32_t* was = before.row(y);
        const std::uint32_t* is = after.row(y);
        if (std::equal(was, was + before.width(), is)) continue;
        for (int x = 0; x < before.width(); ++x) {
            if (was[x] != is[x]) extent = extent.united({x, y, 1, 1});
        }
    }
    return extent;
}

Rect extentOf(const Image& image, Color color) {
    Rect extent;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.row(y)[x] == color.argb) extent = extent.united({x, y, 1, 1});
        }
    }
    return extent;
}

}  // namespace koolkey::test
