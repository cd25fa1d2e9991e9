#include "render/image_file.h"

#include <thread>

#include "render/pictures.h"
#include "support/harness.h"

namespace koolkey {

namespace {

Result<Image> loadImage(const Graphics& graphics, const Folder::File& file) {
    return koolkey::loadImage(graphics, file, [](Size whole) { return ImageCut{Rect::of(whole), whole}; });
}

}  // namespace

TEST("a saved PNG loads again, on any thread") {
    Image image({33, 7}, test::kBlue);
    Canvas(image).fillCircle({10, 3}, 4, test::kYellow);
    const test::ScratchFolder scratch;
    REQUIRE(savePng(test::graphics(), image, test::standardFiles(), scratch / "그림.png"));
    Result<Image> loaded = Error{};
    std::thread([&] {
        loaded = loadImage(test::graphics(), {"a", scratch / "그림.png", {}, &test::standardFiles()});
    }).join();
    REQUIRE(loaded);
    CHECK(*loaded == image);
    CHECK(!savePng(test::graphics(), image, test::standardFiles(), scratch / "no/such/folder.png"));
}

#ifdef _WIN32
TEST("pictures are premultiplied on loading") {
    const Result<Image> image = loadImage(
        test::graphics(), {"a", {}, test::pngOf(Image({1, 1}, std::vector<std::uint32_t>{0x80FF0000}))});
    REQUIRE(image);
    CHECK_EQ(image->row(0)[0], 0x80800000);
}
#endif

TEST("a background read in strips equals one scaled whole") {
    Image image({700, 900});
    Canvas(image).verticalGradient(image.bounds(), test::kRed, test::kBlue);
    const Result<Image> loaded = loadImage(test::graphics(), {"a", {}, test::pngOf(image)}, Size{160, 150});
    REQUIRE(loaded);
    CHECK(*loaded == scaledToCover(image, {160, 150}));
}

TEST("a codec that can shrink decodes a huge cover at about the size shown") {
    static std::size_t decodedPixels = 0;
    // It halves up to three times, as Windows' JPEG codec does. The picture is red above blue.
    struct ShrinkingReader final : PictureReader {
        int side = 10'000;
        int width() const override { return side; }
        int height() const override { return side; }
        void shrinkToward(Size least) override {
            for (int times = 0; times < 3 && side / 2 >= std::max(least.width, least.height); ++times)
                side /= 2;
        }
        Status readRows(int firstRow, std::span<std::uint32_t> pixels) override {
            decodedPixels += pixels.size();
            for (int y = firstRow; !pixels.empty(); ++y, pixels = pixels.subspan(side))
                std::ranges::fill(pixels.first(side),
                                  (y < side / 2 ? test::kRed : test::kBlue).premultiplied());
            return {};
        }
    };
    const Graphics graphics{.openPicture = [](std::string) -> Result<std::unique_ptr<PictureReader>> {
        return std::make_unique<ShrinkingReader>();
    }};
    const Result<Image> loaded = loadImage(graphics, {"a", {}, "picture"}, Size{200, 100});
    REQUIRE(loaded);
    CHECK_EQ(decodedPixels, 1250U * 625);
    CHECK_EQ(loaded->row(48)[199], test::kRed.premultiplied());
    CHECK_EQ(loaded->row(51)[0], test::kBlue.premultiplied());
}

#ifdef _WIN32
TEST("a picture that is empty, damaged or too large is refused with the reason") {
    for (const std::string_view bytes : {"", "not a picture at all", "\x89PNG\r\n\x1A\n"}) {
        const Result<Image> image = loadImage(test::graphics(), {"a", {}, bytes});
        REQUIRE(!image);
        CHECK_CONTAINS(image.error().message, "damaged");
    }
    std::string huge = test::pngOf(Image({1, 1}, kBlack));
    huge[18] = huge[22] = 0x28;  // 10,241 pixels each way.
    const Result<Image> image = loadImage(test::graphics(), {"a", {}, huge});
    REQUIRE(!image);
    CHECK_CONTAINS(image.error().message, "100 megapixels");
}
#endif

}  // namespace koolkey
