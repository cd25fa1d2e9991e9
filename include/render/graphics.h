#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "base/folder.h"
#include "base/result.h"
#include "render/canvas.h"

namespace koolkey {

// Display is the game's own lettering, which a TextCache adds to the system's weights.
enum class Weight { Regular, Semibold, Bold, Display };

struct Font {
    int pixels = 16;  // This is the em height.
    Weight weight = Weight::Regular;

    // Returns a good distance from one line to the next.
    constexpr int lineHeight() const { return (pixels * 4 + 2) / 3; }

    friend auto operator<=>(const Font&, const Font&) = default;
};

// Measures and draws one line of text. Not thread-safe.
class Typesetter {
public:
    // A line's baseline starts at this place in its mask. Accents and overhangs fit around it.
    static int marginOf(Font font) { return font.pixels / 4 + 1; }
    static int baselineOf(Font font) { return font.pixels * 9 / 8 + 1; }
    static Size maskSizeOf(Font font, int width) {
        return {width + 2 * marginOf(font), baselineOf(font) + font.pixels / 3 + 2};
    }

    virtual ~Typesetter() = default;
    // Returns, for each character, how wide the line is up to and including it.
    virtual std::vector<int> extents(std::u32string_view text, Font font) = 0;
    virtual Mask draw(std::u32string_view text, Font font, int width) = 0;
};

// An open picture file. It stays on the thread that opened it.
class PictureReader {
public:
    virtual ~PictureReader() = default;
    virtual int width() const = 0;
    virtual int height() const = 0;
    // Has the picture decoded at a smaller size, though no smaller than `least`, if its codec can do so. Call
    // it before reading; width() and height() tell the outcome.
    virtual void shrinkToward(Size /*least*/) {}
    // Fills `pixels` with whole rows of premultiplied 0xAARRGGBB.
    virtual Status readRows(int firstRow, std::span<std::uint32_t> pixels) = 0;
};

// What drawing needs of the system. It is cheap to copy, and any thread may use it.
struct Graphics {
    std::unique_ptr<Typesetter> (*makeTypesetter)() = nullptr;
    // The format is told by the content.
    Result<std::unique_ptr<PictureReader>> (*openPicture)(std::string file) = nullptr;
    // The file has the pixels' colours, and no alpha.
    Result<std::string> (*encodePng)(const Image& image) = nullptr;
    Folder sprites;
};

}  // namespace koolkey
