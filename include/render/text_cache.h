#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "render/canvas.h"
#include "render/typesetter.h"

namespace koolkey {

enum class Align { Left, Center, Right };

// Has each line of UTF-8 text drawn once, and keeps the lines used last. Drawing or measuring a kept line
// allocates nothing. Not thread-safe.
class TextCache {
public:
    explicit TextCache(std::unique_ptr<Typesetter> typesetter);
    ~TextCache();

    int width(std::string_view text, Font font);
    

    // Draws one line, with its capitals centred between the box's top and bottom. Text wider than the box
    // ends in an ellipsis. Returns the part of the box that the text takes.
    Rect draw(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
              Align align = Align::Left);

    // Breaks at spaces and line feeds, and anywhere in a word that is wider than a line.
    std::vector<std::string> wrap(std::string_view text, Font font, int maxWidth);
    // Draws as many lines as fit from the box's top, Font::lineHeight apart. Returns the height used.
    int drawWrapped(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
                    Align align = Align::Left);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace koolkey
