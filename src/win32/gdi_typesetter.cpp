#include <array>
#include <map>
#include <optional>

#include <algorithm>
#include "base/catalog.h"
#include "base/text.h"
#include "win32/gdi_surface.h"
#include "win32/wide.h"
#include "win32/windows_graphics.h"

namespace koolkey {
namespace {

// Windows ships all but the last, which is what Linux offers Wine. GDI links to few of them by itself.
constexpr std::array kTypefaces{L"Segoe UI",           L"Yu Gothic UI",    L"Malgun Gothic",
                                L"Microsoft YaHei UI", L"Segoe UI Symbol", L"Noto Sans CJK JP"};
constexpr std::size_t kMostOwnTypefaces = 8;
constexpr std::size_t kMostFonts = 64;
constexpr int kUnlimitedExtent = 1 << 26;

// At small sizes GDI snaps strokes to whole pixels, and some typefaces turn smoothing off. So small text is
// drawn this many times larger, and averaged down.
int oversamplingOf(Font font) {
    return font.pixels <= 20 ? 3 : (font.pixels <= 48 ? 2 : 1);
}

template <int Factor>
Mask averagedMask(const Canvas& canvas, Size size) {
    Mask mask{size, std::vector<std::uint8_t>(Rect::of(size).area())};
    auto coverage = mask.coverage.begin();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int sum = 0;
            for (int line = 0; line < Factor; ++line) {
                const std::uint32_t* pixels = canvas.row(y * Factor + line);
                for (int column = 0; column < Factor; ++column)
                    sum += Color{pixels[x * Factor + column]}.green();
            }
            *coverage++ = static_cast<std::uint8_t>(sum / (Factor * Factor));
        }
    }
    return mask;
}

// One Han character has another shape in each language, so the language's own typefaces come first.
std::vector<std::wstring> typefacesOfLanguage() {
    std::vector<std::wstring> names;
    const auto add = [&names](const std::wstring& name) {
        if (!name.empty() && name.size() < LF_FACESIZE && std::ranges::count(names, name) == 0)
            names.push_back(name);
    };
    const std::string own = tr("language.fonts");
    for (const std::string_view name : split(own, ',')) {
        if (names.size() < kMostOwnTypefaces) add(widen(unquoted(name)));
    }
    for (const wchar_t* name : kTypefaces) add(name);
    return names;
}

UniqueFont createFont(Font font, const std::wstring& typeface) {
    constexpr std::array kWeights{FW_NORMAL, FW_SEMIBOLD, FW_BOLD};
    // To GDI, the semibold weight is a family of its own.
    const wchar_t* name = typeface == kTypefaces[0] && font.weight == Weight::Semibold ? L"Segoe UI Semibold"
                                                                                       : typeface.c_str();
    return UniqueFont(CreateFontW(-std::max(font.pixels, 1) * oversamplingOf(font), 0, 0, 0,
                                  kWeights[static_cast<int>(font.weight)], FALSE, FALSE, FALSE,
                                  DEFAULT_CHARSET, OUT_TT_PRECIS, CLIP_DEFAULT_PRECIS, ANTIALIASED_QUALITY,
                                  VARIABLE_PITCH | FF_SWISS, name));
}

// Measures and draws one line with GDI, each character in the first typeface that has it.
class GdiTypesetter final : public Typesetter {
public:
    std::vector<int> extents(std::u32string_view characters, Font font) override {
        const std::wstring text = widen(toUtf8(characters));
        std::vector<int> ends(text.size());
        std::size_t done = 0;
        for (const Run& run : runsOf(text)) {
            SIZE whole{};
            int fitting = 0;  // Only the extents of what fits are promised.
            GetTextExtentExPointW(open(font, run.face).surface.dc(), run.text.data(),
                                  static_cast<int>(run.text.size()), kUnlimitedExtent, &fitting, &ends[done],
                                  &whole);
            const int start = done == 0 ? 0 : ends[done - 1];
            for (std::size_t i = 0; i < run.text.size(); ++i) ends[done++] += start;
        }
        std::vector<int> ofCharacters;
        ofCharacters.reserve(characters.size());
        for (std::size_t unit = 0; unit < text.size(); ++unit) {
            if (IS_HIGH_SURROGATE(text[unit])) continue;
            ofCharacters.push_back((ends[unit] + oversamplingOf(font) - 1) / oversamplingOf(font));
        }
        return ofCharacters;
    }

    Mask draw(std::u32string_view characters, Font font, int width) override {
        const std::wstring text = widen(toUtf8(characters));
        const Size size = maskSizeOf(font, width);
        const int factor = oversamplingOf(font);
        const Rect needed{0, 0, size.width * factor, size.height * factor};
        const Size room = needed.united(Rect::of(surface_->size())).size();
        if (room != surface_->size()) surface_.emplace(room);
        const Canvas canvas = surface_->canvas();
        canvas.fill(needed, kBlack);

        const HDC dc = surface_->dc();
        SetTextColor(dc, RGB(255, 255, 255));
        SetBkMode(dc, TRANSPARENT);
        SetTextAlign(dc, TA_LEFT | TA_BASELINE | TA_UPDATECP);
        MoveToEx(dc, marginOf(font) * factor, baselineOf(font) * factor, nullptr);
        for (const Run& run : runsOf(text)) {
            const ScopedSelection selected(dc, open(font, run.face).handle.get());
            TextOutW(dc, 0, 0, run.text.data(), static_cast<int>(run.text.size()));
        }
        GdiFlush();
        if (factor == 3) return averagedMask<3>(canvas, size);
        return factor == 2 ? averagedMask<2>(canvas, size) : averagedMask<1>(canvas, size);
    }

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
    const OpenFont& open(Font font, std::size_t face) {
        if (const auto known = fonts_.find({font, face}); known != fonts_.end()) return known->second;
        if (fonts_.size() == kMostFonts) fonts_.clear();
        return fonts_.try_emplace({font, face}, createFont(font, typefaces_[face])).first->second;
    }

    std::size_t faceOf(wchar_t unit) {
        constexpr wchar_t kEndOfLatin1 = 0x100;
        constexpr WORD kNoGlyph = 0xFFFF;
        if (unit < kEndOfLatin1 || IS_HIGH_SURROGATE(unit) || IS_LOW_SURROGATE(unit)) return 0;
        const auto [entry, isNew] = faces_.try_emplace(unit, 0);
        for (std::size_t face = 0; isNew && face < typefaces_.size(); ++face) {
            WORD glyph = kNoGlyph;
            GetGlyphIndicesW(open(Font{}, face).surface.dc(), &unit, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
            if (glyph != kNoGlyph) return entry->second = face;
        }
        return entry->second;
    }

    std::vector<Run> runsOf(std::wstring_view text) {
        if (language_.changed()) {
            typefaces_ = typefacesOfLanguage();
            fonts_.clear();
            faces_.clear();
        }
        std::vector<Run> runs;
        while (!text.empty()) {
            const std::size_t face = faceOf(text.front());
            std::size_t length = 1;
            while (length < text.size() && faceOf(text[length]) == face) ++length;
            runs.push_back({text.substr(0, length), face});
            text.remove_prefix(length);
        }
        return runs;
    }

    LanguageWatch language_;
    std::vector<std::wstring> typefaces_ = typefacesOfLanguage();
    std::map<std::pair<Font, std::size_t>, OpenFont> fonts_;
    std::map<wchar_t, std::size_t> faces_;
    std::optional<GdiSurface> surface_{std::in_place, Size{}};
};

}  // namespace

std::unique_ptr<Typesetter> makeGdiTypesetter() {
    return std::make_unique<GdiTypesetter>();
}

}  // namespace koolkey
