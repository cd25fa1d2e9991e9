#pragma once

#include "render/back_buffer.h"
#include "win32/handles.h"

namespace koolkey {

// This is a 32-bit DIB section selected into a DC of its own, black at first. After GDI has used the DC, call
// GdiFlush before touching the pixels.
class GdiSurface final : public Surface {
public:
    // It has at least one pixel each way. A size that Windows cannot allocate throws std::bad_alloc.
    explicit GdiSurface(Size size, HWND window = nullptr);

    Size size() const { return size_; }
    HDC dc() const { return dc_.get(); }
    Canvas canvas() override { return {static_cast<std::uint32_t*>(pixels_), size_}; }
    bool present(std::span<const Rect> areas) override;
    // Copies the areas to the same places in `target`. GDI has finished with the pixels on return.
    void copyTo(HDC target, std::span<const Rect> areas) const;

private:
    HWND window_;
    Size size_;
    void* pixels_ = nullptr;
    UniqueBitmap bitmap_;
    UniqueDc dc_;
    ScopedSelection selection_;
};

}  // namespace koolkey
