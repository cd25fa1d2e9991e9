#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/image.h"

namespace koolkey {

// A Mask tells how much of each pixel a shape covers, from 0 to 255.
struct Mask {
    Size size;
    std::vector<std::uint8_t> coverage;
};

// Draws on pixels that belong to someone else, and never outside its clip rectangle. It is cheap to copy.
// Colours blend by their alpha, and shapes are anti-aliased.
class Canvas {
public:
    Canvas(std::uint32_t* pixels, Size size)
        : pixels_(pixels), stride_(size.width), size_(size), clip_(Rect::of(size)) {}
    explicit Canvas(Image& image) : Canvas(image.row(0), image.size()) {}

    Rect bounds() const { return Rect::of(size_); }
    const Rect& clip() const { return clip_; }
    // Returns the same pixels at the same coordinates, with the clip rectangle narrowed.
    Canvas clipped(const Rect& area) const {
        Canvas narrowed = *this;
        narrowed.clip_ = clip_.intersection(area);
        return narrowed;
    }
    // Returns the pixels of `area`, with (0, 0) at its corner.
    Canvas part(const Rect& area) const;
    std::uint32_t* row(int y) const { return pixels_ + y * stride_; }

    void fill(const Rect& area, Color color) const;
    void verticalGradient(const Rect& area, Color top, Color bottom) const;
    void horizontalGradient(const Rect& area, Color left, Color right) const;

    void fillRounded(const Rect& area, double radius, Color color) const;
    // The outline lies inside the area.
    void outlineRounded(const Rect& area, double radius, double thickness, Color color) const;
    // It fills the area but for two corners: its top is `lean` pixels further right than its bottom.
    void fillSlanted(const Rect& area, double lean, Color color) const;
    void fillCircle(PointF center, double radius, Color color) const;
    void outlineCircle(PointF center, double radius, double thickness, Color color) const;
    // The line has round ends.
    void line(PointF from, PointF to, double thickness, Color color) const;
    // The shape must be convex, and its corners may go in either direction.
    void fillPolygon(std::span<const PointF> corners, Color color) const;

    // Replaces the pixels, alpha and all.
    void copy(const Image& image, int x, int y) const;
    // The tint multiplies the image: kWhite.faded(0.5) draws it at half opacity.
    void blend(const Image& image, int x, int y, Color tint = kWhite) const;
    void fillMask(const Mask& mask, int x, int y, Color color) const;

    // Returns a copy of the pixels in the clip rectangle.
    Image toImage() const;

private:
    std::uint32_t* pixels_;
    std::ptrdiff_t stride_;
    Size size_;
    Rect clip_;
};

}  // namespace koolkey
