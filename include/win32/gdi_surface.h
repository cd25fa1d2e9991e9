#pragma once

#include "render/canvas.h"
#include "win32/handles.h"

namespace koolkey {

// A 32-bit DIB section selected into a DC of its own, black at first. After GDI has used the DC, call
// GdiFlush before touching the pixels.
class GdiSurface {
public:
    // At least one pixel each way. A size that Windows cannot allocate throws std::bad_alloc.
    explicit GdiSurface(Size size);

    Size size() const { return size_; }
    HDC dc() const { return dc_.get(); }
    Canvas canvas() const { return {static_cast<std::uint32_t*>(pixels_), size_}; }

private:
    Size size_;
    void* pixels_ = nullptr;
    UniqueBitmap bitmap_;
    UniqueDc dc_;
    ScopedSelection selection_;
};

}  // namespace koolkey
