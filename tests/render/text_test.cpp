#include "render/pictures.h"
#include "render/text_cache.h"
#include "support/harness.h"

namespace koolkey {
namespace {

constexpr Font kTestFont{24};

Image textImage(TextCache& texts, std::string_view text, const Rect& box = {0, 0, 300, 40},
                Align align = Align::Left) {
    Image image({300, 40}, kBlack);
    texts.draw(Canvas(image), text, box, kTestFont, kWhite, align);
    return image;
}

}  // namespace

TEST("text is aligned in its box, with its capitals centred") {
    TextCache texts(test::graphics().makeTypesetter());
    const auto inkOf = [&](Align align) {
        return test::extentOf(textImage(texts, "HH", {50, 0, 200, 40}, align), kWhite);
    };
    CHECK_NEAR(inkOf(Align::Left).x, 52, 3);
    CHECK_NEAR(inkOf(Align::Center).centerX(), 150, 2);
    CHECK_NEAR(inkOf(Align::Right).right(), 248, 3);
    CHECK_NEAR(inkOf(Align::Left).centerY(), 20, 1);
}

TEST("text that is too wide ends in an ellipsis within the box") {
    TextCache texts(test::graphics().makeTypesetter());
    const int width = texts.width("MMM\u2026", kTestFont);
    CHECK(textImage(texts, std::string(1'000'000, 'M'), {0, 0, width, 40}) == textImage(texts, "MMM\u2026"));
    CHECK(textImage(texts, "MMM", {0, 0, 2, 40}) == textImage(texts, ""));
}

TEST("an ellipsis costs no letter where widths are rounded up, as Segoe UI's are") {
    struct HalfPixels final : Typesetter {
        std::vector<int> extents(std::u32string_view text, Font /*font*/) override {
            std::vector<int> ends;
            for (int halves = 0; const char32_t letter : text)
                ends.push_back(((halves += letter == U'M' ? 43 : 35) + 1) / 2);
            return ends;
        }
        Mask draw(std::u32string_view /*text*/, Font /*font*/, int /*width*/) override { return {}; }
    };
    TextCache texts(std::make_unique<HalfPixels>());
    const Canvas nowhere(nullptr, {});
    CHECK_EQ(texts.draw(nowhere, "MMMMMM", {0, 0, 82, 40}, kTestFont, kWhite).width, 82);
    CHECK_EQ(texts.draw(nowhere, "MMMMMM", {0, 0, 81, 40}, kTestFont, kWhite).width, 61);
}

#ifdef _WIN32
TEST("an ampersand is text") {
    TextCache texts(test::graphics().makeTypesetter());
    CHECK(texts.width("R&B", kTestFont) > texts.width("RB", kTestFont) + 8);
}

// A character that no font has would be the same box each time.
TEST("Korean and Japanese characters have shapes of their own") {
    TextCache texts(test::graphics().makeTypesetter());
    CHECK(textImage(texts, "한") != textImage(texts, "글"));
    CHECK(textImage(texts, "あ") != textImage(texts, "ん"));
    CHECK(textImage(texts, "音") != textImage(texts, "楽"));
}
#endif

TEST("wrapping breaks at spaces and line feeds, and inside a word only if it must") {
    using Lines = std::vector<std::string>;
    TextCache texts(test::graphics().makeTypesetter());
    const int width = texts.width("mmm mmm", kTestFont);
    CHECK(texts.wrap("mmm mmm mm\n\nm", kTestFont, width) == Lines{"mmm mmm", "mm", "", "m"});
    CHECK(texts.wrap("mmmmmmmm", kTestFont, width) == Lines{"mmmmmm", "mm"});
    CHECK(texts.wrap("a\U0001F3B5", kTestFont, 0) == Lines{"a", "\U0001F3B5"});
}

TEST("Korean wraps at spaces, and Japanese between characters but not at the wrong side of a mark") {
    using Lines = std::vector<std::string>;
    TextCache texts(test::graphics().makeTypesetter());
    // The lines are as wide as `fitting`.
    const auto wrapped = [&texts](std::string_view fitting, const std::string& rest) {
        return texts.wrap(std::string(fitting) + rest, kTestFont, texts.width(fitting, kTestFont));
    };
    CHECK(wrapped("노트를 정확", "하게") == Lines{"노트를", "정확하게"});
    CHECK(wrapped("4 キーの譜", "面です") == Lines{"4 キーの譜", "面です"});
    CHECK(wrapped("譜面があります", "。次") == Lines{"譜面がありま", "す。次"});
    CHECK(wrapped("このセ", "ット") == Lines{"この", "セット"});
    CHECK(wrapped("次の曲は「", "桜」") == Lines{"次の曲は", "「桜」"});
    CHECK(wrapped("この曲はKool", "key") == Lines{"この曲は", "Koolkey"});
}

TEST("text is set again in another language, whose fonts may differ") {
    struct Counting final : Typesetter {
        explicit Counting(int& count) : measured(count) {}
        std::vector<int> extents(std::u32string_view text, Font /*font*/) override {
            return std::vector<int>(text.size(), ++measured);
        }
        Mask draw(std::u32string_view /*text*/, Font /*font*/, int /*width*/) override { return {}; }
        int& measured;
    };
    int measured = 0;
    TextCache texts(std::make_unique<Counting>(measured));
    CHECK_EQ(texts.width("直", kTestFont), 1);
    CHECK_EQ(texts.width("直", kTestFont), 1);
    useCatalog(std::make_shared<Catalog>());
    CHECK_EQ(texts.width("直", kTestFont), 2);
    useCatalog(nullptr);
}

TEST("text looks the same after the cache has forgotten it") {
    TextCache texts(test::graphics().makeTypesetter());
    const Image first = textImage(texts, "Koolkey");
    Image scratch({8, 8});
    for (int pixels = 100; pixels < 170; ++pixels)
        texts.draw(Canvas(scratch), "WWWWWWW", {0, 0, 5000, 8}, {pixels}, kWhite);
    CHECK(textImage(texts, "Koolkey") == first);
}

}  // namespace koolkey
