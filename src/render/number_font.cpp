#include "render/number_font.h"

namespace koolkey {

NumberFont::NumberFont(const NumberPictures& pictures, int height, SpriteMaker& maker, WordArt& words) {
    const double unit = height / pictures.unitsTall();
    for (std::size_t i = 0; i < glyphs_.size(); ++i) {
        Glyph& glyph = glyphs_[i];
        if (const Picture& picture = pictures.characters[i]) {
            glyph.sprite = maker.sprite(picture, sizeAt(picture, unit));
            glyph.advance = glyph.sprite.width() - roundToInt(pictures.overlap * unit);
        } else {
            const double capitals = height * (kNumberCharacters[i] == 'x' ? 0.55 : 0.8);
            glyph.sprite = Sprite(words.draw(kNumberCharacters.substr(i, 1), capitals, kWhite));
            glyph.margin = WordArt::marginOf(capitals);
            glyph.advance = glyph.sprite.width() - 2 * glyph.margin;
        }
    }
}

int NumberFont::show(Scene& scene, std::string_view text, int x, int y, Align align, Color tint) const {
    const Glyph& last = glyphOf(text.back());
    int width = last.sprite.width() - last.advance - 2 * last.margin;
    for (const char character : text) width += glyphOf(character).advance;
    const int left = x - (align == Align::Left ? 0 : (align == Align::Center ? width / 2 : width));
    for (x = left; const char character : text) {
        const Glyph& glyph = glyphOf(character);
        scene.add(glyph.sprite, x - glyph.margin, y - glyph.sprite.height() / 2, tint);
        x += glyph.advance;
    }
    return left;
}

}  // namespace koolkey
