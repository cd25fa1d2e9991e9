#include "render/number_font.h"

#include <cmath>

#include "base/text.h"

namespace koolkey {

std::string hundredthsText(double value) {
    return formatFixed(std::round(std::abs(value) * 100) / 100, 2);
}

NumberFont::NumberFont(const NumberPictures& pictures, const NumberPictures& plain, int height,
                       SpriteMaker& maker) {
    for (std::size_t i = 0; i < glyphs_.size(); ++i) {
        const NumberPictures& font = pictures.characters[i] ? pictures : plain;
        const Picture& picture = font.characters[i];
        const double unit = height / font.characters.front().unitsTall();
        Glyph& glyph = glyphs_[i];
        glyph.sprite =
            maker.sprite(picture, sizeAt(picture, unit), picture.builtIn() ? withRim : SpriteMaker::Finish{});
        glyph.advance = glyph.sprite.width() - roundToInt(font.overlap * unit);
    }
}

void NumberFont::show(Scene& scene, std::string_view text, int x, int y, Align align, Color tint) const {
    const Glyph& last = glyphOf(text.back());
    int width = last.sprite.width() - last.advance;
    for (const char character : text) width += glyphOf(character).advance;
    x -= align == Align::Left ? 0 : (align == Align::Center ? width / 2 : width);
    for (const char character : text) {
        const Glyph& glyph = glyphOf(character);
        scene.add(glyph.sprite, x, y - glyph.sprite.height() / 2, tint);
        x += glyph.advance;
    }
}

}  // namespace koolkey
