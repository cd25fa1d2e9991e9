#include "render/canvas.h"

#include <array>

#include "render/pixel_rows.h"

namespace koolkey {
namespace {

// Colours are mixed after premultiplying, so that fading to kTransparent does not darken on the way.
std::uint32_t gradientPixel(Color from, Color to, int index, int count) {
    const double share = count > 1 ? index / (count - 1.0) : 0;
    return Color{from.premultiplied()}.mixed(Color{to.premultiplied()}, share).argb;
}

}  // namespace

Canvas Canvas::part(const Rect& area) const {
    Canvas inner = *this;
    inner.pixels_ = row(area.y) + area.x;
    inner.size_ = area.size();
    inner.clip_ = clip_.intersection(area).moved(-area.x, -area.y);
    return inner;
}

void Canvas::fill(const Rect& area, Color color) const {
    const Rect shown = clip_.intersection(area);
    const std::uint32_t pixel = color.premultiplied();
    for (int y = shown.y; y < shown.bottom(); ++y)
        fillRow(row(y) + shown.x, shown.width, pixel, row(std::min(y + 1, shown.bottom() - 1)) + shown.x);
}

void Canvas::verticalGradient(const Rect& area, Color top, Color bottom) const {
    const Rect shown = clip_.intersection(area);
    for (int y = shown.y; y < shown.bottom(); ++y) {
        fillRow(row(y) + shown.x, shown.width, gradientPixel(top, bottom, y - area.y, area.height));
    }
}

void Canvas::horizontalGradient(const Rect& area, Color left, Color right) const {
    constexpr int kStripWidth = 512;
    const Rect shown = clip_.intersection(area);
    std::array<std::uint32_t, kStripWidth> strip{};
    for (int x = shown.x; x < shown.right(); x += kStripWidth) {
        const int count = std::min(kStripWidth, shown.right() - x);
        for (int i = 0; i < count; ++i) strip[i] = gradientPixel(left, right, x + i - area.x, area.width);
        for (int y = shown.y; y < shown.bottom(); ++y) blendRow(row(y) + x, strip.data(), count);
    }
}

void Canvas::copy(const Image& image, int x, int y) const {
    const Rect shown = clip_.intersection(image.bounds().moved(x, y));
    for (int line = shown.y; line < shown.bottom(); ++line) {
        copyRow(row(line) + shown.x, image.row(line - y) + (shown.x - x), shown.width);
    }
}

void Canvas::blend(const Image& image, int x, int y, Color tint) const {
    const Rect shown = clip_.intersection(image.bounds().moved(x, y));
    const std::uint32_t factors = tint.premultiplied();
    for (int line = shown.y; line < shown.bottom(); ++line) {
        const std::uint32_t* from = image.row(line - y) + (shown.x - x);
        if (tint == kWhite) {
            blendRow(row(line) + shown.x, from, shown.width);
        } else {
            blendRowTinted(row(line) + shown.x, from, shown.width, factors);
        }
    }
}

void Canvas::fillMask(const Mask& mask, int x, int y, Color color) const {
    const Rect shown = clip_.intersection(Rect::of(mask.size).moved(x, y));
    const std::uint32_t pixel = color.premultiplied();
    for (int line = shown.y; line < shown.bottom(); ++line) {
        const int first = (line - y) * mask.size.width + (shown.x - x);
        fillRowMasked(row(line) + shown.x, &mask.coverage[first], shown.width, pixel);
    }
}

Image Canvas::toImage() const {
    Image image(clip_.size());
    for (int y = 0; y < image.height(); ++y)
        std::copy_n(row(clip_.y + y) + clip_.x, clip_.width, image.row(y));
    return image;
}

}  // namespace koolkey
