#pragma once

#include "render/scene.h"
#include "render/sprite_maker.h"
#include "render/text_cache.h"

namespace koolkey {

// Gives the size of the value, with two decimals. A frame may call it, since so short a string is not
// allocated.
std::string hundredthsText(double value);

class NumberFont {
public:
    NumberFont() = default;
    // The digits are so many pixels tall. Signs that `pictures` lacks come from `plain`.
    NumberFont(const NumberPictures& pictures, const NumberPictures& plain, int height, SpriteMaker& maker);

    // The text is made of kNumberCharacters. `x` is the left end, middle or right end, and `y` the middle.
    void show(Scene& scene, std::string_view text, int x, int y, Align align, Color tint = kWhite) const;

private:
    struct Glyph {
        Sprite sprite;
        int advance = 0;
    };

    const Glyph& glyphOf(char character) const { return glyphs_[kNumberCharacters.find(character)]; }

    std::array<Glyph, kNumberCharacters.size()> glyphs_;
};

}  // namespace koolkey
