#pragma once

#include <span>
#include <vector>

#include "render/canvas.h"

namespace koolkey {

// Pixels that a window can be shown. They are black at first, and at least one each way.
class Surface {
public:
    virtual ~Surface() = default;
    virtual Canvas canvas() = 0;
    // Copies those areas to the same places in the window. Returns false if the window could not be reached.
    virtual bool present(std::span<const Rect> areas) = 0;
};

// The window's picture, and the parts of it that the window has not been shown yet. Not thread-safe.
class BackBuffer {
public:
    // It starts wholly dirty.
    explicit BackBuffer(std::unique_ptr<Surface> surface);
    // This one is in plain memory, and has no window.
    explicit BackBuffer(Size size);

    Size size() const { return bounds().size(); }
    Rect bounds() const { return canvas_.bounds(); }
    Canvas canvas() const { return canvas_; }

    // Neighbouring rectangles are joined where one BitBlt costs less than two. It never allocates.
    void markDirty(const Rect& area);
    void markAllDirty() { markDirty(bounds()); }
    void markClean() { dirty_.clear(); }
    std::span<const Rect> dirty() const { return dirty_; }

    // Shows the window what is dirty. The pixels may be changed again on return.
    void present();

private:
    std::unique_ptr<Surface> surface_;
    Canvas canvas_;
    std::vector<Rect> dirty_;
};

}  // namespace koolkey
