#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "render/canvas.h"

namespace koolkey {

enum class Weight { Regular, Semibold, Bold };
enum class Align { Left, Center, Right };

struct Font {
    int pixels = 16;  // The em height.
    Weight weight = Weight::Regular;

    // A good distance from one line to the next.
    constexpr int lineHeight() const { return (pixels * 4 + 2) / 3; }

    friend auto operator<=>(const Font&, const Font&) = default;
};

// Has GDI draw each line of UTF-8 text once, and keeps the lines used last. Drawing or measuring a kept
// line allocates nothing. One thread uses it.
class TextCache {
public:
    TextCache();
    ~TextCache();

    int width(std::string_view text, Font font);
    // Whether the line is among those kept.
    bool holds(std::string_view text, Font font) const;

    // One line, with its capitals centred between the box's top and bottom. Text wider than the box ends
    // in an ellipsis. Returns the part of the box that the text takes.
    Rect draw(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
              Align align = Align::Left);

    // Breaks at spaces and line feeds, and anywhere in a word that is wider than a line.
    std::vector<std::string> wrap(std::string_view text, Font font, int maxWidth);
    // From the box's top, Font::lineHeight apart, as many lines as fit. Returns the height used.
    int drawWrapped(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
                    Align align = Align::Left);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace koolkey
