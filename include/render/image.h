#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace koolkey {

// These are premultiplied 0xAARRGGBB pixels, top row first.
class Image {
public:
    Image() = default;
    explicit Image(Size size, Color fill = kTransparent);
    Image(Size size, std::vector<std::uint32_t> pixels);

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    Rect bounds() const { return Rect::of(size_); }
    bool empty() const { return pixels_.empty(); }
    std::uint32_t* row(int y) { return pixels_.data() + static_cast<std::ptrdiff_t>(y) * size_.width; }
    const std::uint32_t* row(int y) const {
        return pixels_.data() + static_cast<std::ptrdiff_t>(y) * size_.width;
    }

    friend bool operator==(const Image&, const Image&) = default;

private:
    Size size_;
    std::vector<std::uint32_t> pixels_;
};

using SharedImage = std::shared_ptr<const Image>;

inline SharedImage shared(Image image) {
    return std::make_shared<const Image>(std::move(image));
}

// Scaling is smooth both ways: every source pixel counts when shrinking. `part` must lie within the image.
Image scaled(const Image& image, Size size);
Image scaled(const Image& image, const Rect& part, Size size);
// Fills `size` and keeps the proportions, cutting off what sticks out on both sides.
Image scaledToCover(const Image& image, Size size);
// Every channel, alpha included, is multiplied by the colour's.
Image tinted(Image image, Color tint);

// Gives one row of a picture. Rows are asked for once each, from the top down.
using RowSource = std::function<const std::uint32_t*(int y)>;

// Scales `part` of a picture while holding only the rows that one new row is made from.
Image scaledRows(const RowSource& source, const Rect& part, Size size);

// Returns the largest middle part of `source` that has the proportions of `target`.
Rect coveringPart(Size source, Size target);

}  // namespace koolkey
