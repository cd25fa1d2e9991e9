#pragma once

#include <limits>

#include "render/sprite.h"
#include "render/text_cache.h"

namespace koolkey {

// Makes the play display's words and figures: the game's lettering, lit from above, in a dark rim that keeps
// it readable over notes and art.
class WordArt {
public:
    explicit WordArt(const Graphics& graphics) : texts_(graphics.makeTypesetter()) {}

    // The capitals are so many pixels tall, in the middle of the image. Text wider than `maxWidth` is made
    // smaller, and then cut.
    Image draw(std::string_view text, double capitals, Color color,
               int maxWidth = std::numeric_limits<int>::max(), Weight weight = Weight::Display);
    // Returns how much the image has to spare at each side.
    static int marginOf(double capitals) { return 1 + roundToInt(capitals / 6); }

    TextCache& texts() { return texts_; }

private:
    TextCache texts_;
};

// This is a text as a sprite, kept until the text changes.
class Caption {
public:
    // `draw` turns the text into an Image.
    template <class Draw>
    const Sprite& of(std::string_view text, const Draw& draw) {
        if (text != text_) {
            text_ = text;
            sprite_ = text.empty() ? Sprite() : Sprite(draw(text));
        }
        return sprite_;
    }

private:
    std::string text_;
    Sprite sprite_;
};

}  // namespace koolkey
