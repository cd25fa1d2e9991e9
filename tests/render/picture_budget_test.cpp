#include "render/made_skin.h"
#include "render/skin_pictures.h"
#include "render/sprite_maker.h"

namespace koolkey {
namespace {

using namespace test;

// Frame N has a blue of N.
std::vector<Image> numberedFrames(int count, Size size) {
    std::vector<Image> frames;
    frames.reserve(count);
    for (int i = 0; i < count; ++i) frames.emplace_back(size, Color::of(0, 0, i));
    return frames;
}

void writeFrames(const ScratchFolder& folder, const std::string& name, int count, Size size) {
    for (int i = 0; const Image& frame : numberedFrames(count, size))
        writeAll(folder / (name + "-" + std::to_string(i++) + ".png"), pngOf(frame));
}

std::string numbersOf(const Picture& picture) {
    std::string numbers;
    for (const Image& frame : *picture.frames) numbers += std::to_string(Color{frame.row(0)[0]}.blue()) + " ";
    return numbers;
}

int frameNumberOf(const Sprite& sprite) {
    std::uint32_t pixel = 0;
    sprite.drawRow(0, 0, 1, &pixel, kWhite.argb);
    return Color{pixel}.blue();
}

}  // namespace

TEST("past the budget, large animations are thinned alike before any picture is lost") {
    const ScratchFolder scratch;
    writeFrames(scratch, "first", 12, {10, 10});
    writeFrames(scratch, "second", 12, {10, 10});
    writeFrames(scratch, "small", 4, {2, 2});
    writeAll(scratch / "still.png", pngOf(Image({10, 10}, kRed)));
    const auto loadWithin = [&](std::int64_t pixels, Warnings& warnings) {
        SkinPictures pictures(test::graphics(), Folder::onDisk(test::standardFiles(), scratch.path()),
                              warnings, pixels);
        std::vector<Picture> found;
        for (const char* name : {"first", "second", "small", "still"})
            found.push_back(pictures.find(name, SkinPictures::Use::Animated));
        pictures.addFrames();
        REQUIRE(found.back());
        return numbersOf(found[0]) + "| " + numbersOf(found[1]) + "| " + numbersOf(found[2]);
    };
    Warnings warnings;
    CHECK_EQ(loadWithin(1300, warnings), "0 3 6 9 | 0 3 6 9 | 0 1 2 3 ");
    REQUIRE(warnings.size() == 2);
    CHECK_CONTAINS(warnings[0], "fewer frames");
    CHECK_EQ(loadWithin(304, warnings), "0 | 0 | 0 ");
}

TEST("an animation of very many frames keeps some from its whole length") {
    const ScratchFolder scratch;
    writeFrames(scratch, "lightingN", 90, {1, 1});
    const Picture flash =
        loadOsuSkin(test::graphics(), Folder::onDisk(test::standardFiles(), scratch.path())).lanes[3].flash;
    CHECK_EQ(flash.frames->size(), 60);
    CHECK_EQ(flash.framesDrawn, 90);
    CHECK(numbersOf(flash).ends_with("87 88 "));
}

TEST("an animation that has lost frames lasts as long as before") {
    const Picture picture{.frames = std::make_shared<const std::vector<Image>>(numberedFrames(12, {1, 1})),
                          .framesDrawn = 24};
    const Animation animation = SpriteMaker({10, 10}).animation(picture, {10, 10}, 10);
    CHECK_EQ(frameNumberOf(animation.looped(79)), 0);
    CHECK_EQ(frameNumberOf(animation.looped(81)), 4);
    CHECK_EQ(frameNumberOf(animation.looped(239)), 8);
    CHECK_EQ(frameNumberOf(animation.looped(241)), 0);
}

}  // namespace koolkey
