#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/typesetter.h"
#include "win32/gdi_surface.h"

namespace koolkey {

// Measures and draws one line with GDI, each character in the first typeface that has it.
class GdiTypesetter final : public Typesetter {
public:
    std::vector<int> extents(std::u32string_view characters, Font font) override;
    Mask draw(std::u32string_view characters, Font font, int width) override;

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
