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

GdiSurface::GdiSurface(Size size, HWND window)
    : window_(window),
      size_{std::max(size.width, 1), std::max(size.height, 1)},
      bitmap_(createTopDownDib(size_, &pixels_)),
      dc_(CreateCompatibleDC(nullptr)),
      selection_(dc_.get(), bitmap_.get()) {
    if (!bitmap_ || !dc_) throw std::bad_alloc();
    canvas().fill(Rect::of(size_), kBlack);
}

void GdiSurface::copyTo(HDC target, std::span<const Rect> areas) const {
    for (const Rect& area : areas)
        BitBlt(target, area.x, area.y, area.width, area.height, dc(), area.x, area.y, SRCCOPY);
    GdiFlush();
}

// It borrows a common DC each time. A private one would be shared with the window's thread, which uses it
// to erase, and only one thread at a time may use a DC.
bool GdiSurface::present(std::span<const Rect> areas) {
    const auto target = own(window_ ? GetDC(window_) : nullptr, [this](HDC dc) { ReleaseDC(window_, dc); });
    if (target) copyTo(target.get(), areas);
    return target != nullptr;
}

}  // namespace koolkey
