#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/text_cache.h"
#include "win32/gdi_surface.h"

namespace koolkey {

// Measures and draws one line with GDI, each character in the first typeface that has it.
class Typesetter {
public:
    // Where a line's mask has the start of its baseline. Accents and overhangs fit around it.
    static int marginOf(Font font) { return font.pixels / 4 + 1; }
    static int baselineOf(Font font) { return font.pixels * 9 / 8 + 1; }

    // For each UTF-16 unit, how wide the line is up to and including it.
    std::vector<int> extents(std::wstring_view text, Font font);
    Mask draw(std::wstring_view text, Font font, int width);

private:
    struct Run {
        std::wstring_view text;
        std::size_t face = 0;
    };

    // GDI keeps the glyphs of a font that is selected somewhere, and of only a few others.
    struct OpenFont {
        explicit OpenFont(UniqueFont made) : handle(std::move(made)) {}

        UniqueFont handle;
        GdiSurface surface{Size{}};
        ScopedSelection selection{surface.dc(), handle.get()};
    };

    // It lasts until the next call.
    const OpenFont& open(Font font, std::size_t face);
    std::size_t faceOf(wchar_t unit);
    std::vector<Run> runsOf(std::wstring_view text);

    std::map<std::pair<Font, std::size_t>, OpenFont> fonts_;
    std::map<wchar_t, std::size_t> faces_;
    std::optional<GdiSurface> surface_{std::in_place, Size{}};
};

}  // namespace koolkey
