#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include "render/back_buffer.h"
#include "render/sprite.h"

namespace koolkey {

// Turns any number of overlapping rectangles into a few that do not overlap, by rounding them out to
// cells. It never allocates after construction.
class DirtyGrid {
public:
    // Cells are cut at each of `edges` (at most 16 x positions), so that a lane never dirties its neighbour.
    DirtyGrid(Size size, std::span<const int> edges);

    void mark(const Rect& area);
    // Leaves the grid clean. The rectangles live until the next call.
    std::span<const Rect> take();

private:
    Size size_;
    std::vector<int> columnEdges_;
    std::vector<std::uint8_t> columnAt_;
    std::vector<std::uint64_t> rows_;  // Each has a bit for each column.
    std::vector<Rect> taken_;
};

class Backdrop;

// A frame is a list of stamps over a still backdrop. The scene compares it with the last frame's list and
// repaints only where they differ. It never allocates after construction.
class Scene {
public:
    // See DirtyGrid for `edges`.
    Scene(Size size, std::span<const int> edges);

    // Stamps are compared by their place within a group, so every frame must end the same groups. A stamp
    // that comes or goes then disturbs only the rest of its own.
    void endGroup() { ++group_; }
    void add(const Stamp& stamp) { add(stamp, bounds_); }
    void add(const Stamp& stamp, const Rect& clip);
    void add(const Sprite& sprite, int x, int y, Color tint = kWhite) {
        add({&sprite, Rect::of(sprite.size()).moved(x, y), tint});
    }
    void addCentered(const Sprite& sprite, int x, int y, Color tint = kWhite) {
        add(sprite, x - sprite.width() / 2, y - sprite.height() / 2, tint);
    }
    void fill(const Rect& area, Color color) { add({nullptr, area, color}); }

    // These tell how many stamps this frame has so far, and the smallest rectangle around those from one of
    // them on.
    std::size_t count() const { return entries_.size(); }
    Rect extentFrom(std::size_t first) const;

    void invalidate(const Rect& area) { grid_.mark(area); }
    // Paints into `area` of the buffer, marks what it touched, and starts the next frame.
    void paint(const Backdrop& backdrop, BackBuffer& buffer, const Rect& area);

private:
    struct Entry {
        Stamp stamp;
        Rect shown;
        std::uint32_t serial = 0;
        int group = 0;
    };

    void markChange(const Entry& before, const Entry& after);

    Rect bounds_;
    DirtyGrid grid_;
    std::vector<Entry> entries_;
    std::vector<Entry> painted_;          // Their sprites may be gone.
    std::vector<const Entry*> touching_;  // These reach into the rectangle that is being painted.
    int group_ = 0;
};

}  // namespace koolkey
