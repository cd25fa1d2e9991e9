#pragma once

#include <vector>

#include "render/canvas.h"

namespace koolkey {

// An image that knows which of its pixels can be skipped, and which can be copied without blending.
class Sprite {
public:
    Sprite() = default;
    explicit Sprite(Image image);

    Size size() const { return image_.size(); }
    int width() const { return image_.width(); }
    int height() const { return image_.height(); }
    // Returns the smallest rectangle around what can be seen.
    const Rect& ink() const { return ink_; }
    // Tells sprites apart even when one takes the address of another.
    std::uint32_t serial() const { return serial_; }

    // Draws the columns from `begin` up to `end` of one row; `to` is where column `begin` goes.
    void drawRow(int row, int begin, int end, std::uint32_t* to, std::uint32_t premultipliedTint) const;

private:
    // A row of one colour, or of nothing but added light, has a faster way to be drawn.
    enum class RowKind : std::uint8_t { Mixed, Even, Light };

    // These are columns, in order. Outside `begin` and `end`, the row is empty.
    struct Spans {
        int begin = 0;
        int opaqueBegin = 0;
        int opaqueEnd = 0;
        int end = 0;
        RowKind kind = RowKind::Mixed;
    };

    static Spans spansOf(const std::uint32_t* row, int width);

    Image image_;
    std::vector<Spans> rows_;
    Rect ink_;
    std::uint32_t serial_ = 0;
};

// This tells how a sprite's rows fill a place of another height, counting from its first.
enum class RowFit : std::uint8_t { Stretch, Repeat, RepeatLast };

// This is one sprite, or without one a plain colour, at one place.
struct Stamp {
    const Sprite* sprite = nullptr;
    Rect place;  // It is as wide as the sprite.
    Color tint = kWhite;
    bool flipped = false;  // The first row is at the bottom.
    RowFit fit = RowFit::Stretch;

    // Nothing is drawn outside this.
    Rect bounds() const;
    void draw(const Canvas& canvas) const;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

class Animation {
public:
    Animation() = default;
    Animation(std::vector<Sprite> frames, double frameMs) : frames_(std::move(frames)), frameMs_(frameMs) {}

    // Without frames, these give an empty sprite.
    const Sprite& once(double ageMs) const;
    const Sprite& looped(double timeMs) const;
    const Sprite& first() const { return once(0); }

private:
    std::vector<Sprite> frames_;
    double frameMs_ = 1;
};

}  // namespace koolkey
