#include "win32/gdi_surface.h"

#include <new>

namespace koolkey {
namespace {

HBITMAP createTopDownDib(Size size, void** pixels) {
    BITMAPINFO info{};
    info.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                      .biWidth = size.width,
                      .biHeight = -size.height,
                      .biPlanes = 1,
                      .biBitCount = 32,
                      .biCompression = BI_RGB};
    return CreateDIBSection(nullptr, &info, DIB_RGB_COLORS, pixels, nullptr, 0);
}

}  // namespace

GdiSurface::GdiSurface(Size size)
    : size_{std::max(size.width, 1), std::max(size.height, 1)},
      bitmap_(createTopDownDib(size_, &pixels_)),
      dc_(CreateCompatibleDC(nullptr)),
      selection_(dc_.get(), bitmap_.get()) {
    if (!bitmap_ || !dc_) throw std::bad_alloc();
    canvas().fill(Rect::of(size_), kBlack);
}

}  // namespace koolkey
