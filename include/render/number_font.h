#pragma once

#include "render/scene.h"
#include "render/sprite_maker.h"
#include "render/text_cache.h"

namespace koolkey {

// This is a number as text, made without allocating.
class NumberText {
public:
    // Gives such as "1,234,567".
    static NumberText grouped(std::int64_t value);
    static NumberText whole(std::int64_t value);
    // Gives two decimals, after and before a few of kNumberCharacters.
    static NumberText hundredths(std::string_view before, double value, std::string_view after);

    std::string_view view() const { return {characters_.data(), length_}; }

private:
    void append(std::string_view text);

    std::array<char, 40> characters_{};
    std::size_t length_ = 0;
};

class NumberFont {
public:
    NumberFont() = default;
    // The digits are so many pixels tall. Signs that `pictures` lacks come from `plain`.
    NumberFont(const NumberPictures& pictures, const NumberPictures& plain, int height, SpriteMaker& maker);

    // `x` is the left end, middle or right end, and `y` the middle.
    void show(Scene& scene, const NumberText& text, int x, int y, Align align, Color tint = kWhite) const;

private:
    struct Glyph {
        Sprite sprite;
        int advance = 0;
    };

    const Glyph& glyphOf(char character) const { return glyphs_[kNumberCharacters.find(character)]; }

    std::array<Glyph, kNumberCharacters.size()> glyphs_;
};

}  // namespace koolkey
