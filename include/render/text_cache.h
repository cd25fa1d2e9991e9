#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/catalog.h"
#include "render/graphics.h"

namespace koolkey {

enum class Align { Left, Center, Right };

// Has each line of UTF-8 text drawn once, and keeps the lines used last. Drawing or measuring a kept line
// allocates nothing. Not thread-safe.
class TextCache {
public:
    explicit TextCache(std::unique_ptr<Typesetter> typesetter);

    int width(std::string_view text, Font font);

    // Draws one line, with its capitals centred between the box's top and bottom. Text wider than the box
    // ends in an ellipsis. Returns the part of the box that the text takes.
    Rect draw(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
              Align align = Align::Left);

    // Breaks at spaces and line feeds, where Japanese allows, and anywhere in a word that is wider than a
    // line.
    std::vector<std::string> wrap(std::string_view text, Font font, int maxWidth);

private:
    struct Line {
        std::u32string characters;
        int width = 0;
        Mask mask;  // It is drawn when first needed.
    };
    using Lines = std::map<std::tuple<Font, int, std::string>, Line, std::less<>>;

    Line typeset(std::string_view text, Font font, int maxWidth);
    // The line lives until the next call.
    Line& lineOf(std::string_view text, Font font, int maxWidth);

    std::unique_ptr<Typesetter> typesetter_;
    // Lines move to `recent_` when used. When that is full, it becomes `older_` and the rest is forgotten.
    Lines recent_;
    Lines older_;
    std::size_t recentBytes_ = 0;
    LanguageWatch language_;  // Another language has other fonts.
};

}  // namespace koolkey
