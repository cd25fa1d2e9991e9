#pragma once

#include "render/scene.h"
#include "render/sprite_maker.h"
#include "render/text_cache.h"
#include "render/word_art.h"

namespace koolkey {

class NumberFont {
public:
    NumberFont() = default;
    // The digits are so many pixels tall. Signs that `pictures` lacks are lettered.
    NumberFont(const NumberPictures& pictures, int height, SpriteMaker& maker, WordArt& words);

    // The text is made of kNumberCharacters. `x` is the left end, middle or right end, and `y` the middle.
    // Returns its left end.
    int show(Scene& scene, std::string_view text, int x, int y, Align align, Color tint = kWhite) const;

private:
    struct Glyph {
        Sprite sprite;
        int advance = 0;
        int margin = 0;  // The sprite starts this far before its place.
    };

    const Glyph& glyphOf(char character) const { return glyphs_[kNumberCharacters.find(character)]; }

    std::array<Glyph, kNumberCharacters.size()> glyphs_;
};

}  // namespace koolkey
