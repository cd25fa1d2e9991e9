#pragma once

#include <span>
#include <vector>

#include "win32/gdi_surface.h"

namespace koolkey {

// The window's picture, and the parts of it that the window has not been shown yet. One thread uses it.
class BackBuffer {
public:
    // Black and wholly dirty. A size that Windows cannot allocate throws std::bad_alloc.
    explicit BackBuffer(Size size);

    Size size() const { return surface_.size(); }
    Rect bounds() const { return Rect::of(size()); }
    Canvas canvas() const { return surface_.canvas(); }

    // Neighbouring rectangles are joined where one BitBlt costs less than two. Never allocates.
    void markDirty(const Rect& area);
    void markAllDirty() { markDirty(bounds()); }
    void markClean() { dirty_.clear(); }
    std::span<const Rect> dirty() const { return dirty_; }

    // Copies what is dirty to the same place in `target`. GDI has finished with the pixels on return.
    void present(HDC target);
    // Borrows a common DC each time. A private one would be shared with the window's thread, which uses it
    // to erase, and a DC is for one thread at a time.
    void present(HWND window);

private:
    GdiSurface surface_;
    std::vector<Rect> dirty_;
};

}  // namespace koolkey
