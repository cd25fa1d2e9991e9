#include <cstring>
#include <map>

#include "render/skin.h"
#include "render/theme.h"

namespace koolkey {
namespace {

constexpr Color kSpriteKey = Color::of(255, 0, 228);
constexpr double kBuiltInLaneWidth = 62;
// They differ in lightness, so they stay apart under any colour blindness.
constexpr Color kOuterLaneColor = Color::rgb(0xF0F4FF);
constexpr Color kInnerLaneColor = Color::rgb(0x1FB6FF);

// This tells what a bitmap's grey stands for. See tools/draw_sprites.py.
enum class SpriteKind { Solid, Stencil };

std::uint32_t redPixelOf(Color color, SpriteKind kind) {
    if (color == kSpriteKey) return 0;
    const int grey = color.green();
    if (kind == SpriteKind::Stencil) return Color::of(grey, 0, 0, grey).argb;
    const int white = std::max(2 * grey - 255, 0);
    return Color::of(std::min(2 * grey, 255), white, white).argb;
}

// Starting WIC takes longer than all the rest of a built-in skin, so the bitmaps are unpacked here. They are
// the project's own, and hold only RLE8's plain runs and ends of rows, from the bottom row up.
Image decodeSprite(std::string_view file, SpriteKind kind) {
    constexpr std::size_t kRunsPlaceAt = 10;
    constexpr std::size_t kWidthAt = 18;
    constexpr std::size_t kHeightAt = 22;
    constexpr std::size_t kPaletteAt = 54;
    const auto numberAt = [file](std::size_t place) {
        std::uint32_t number = 0;
        std::memcpy(&number, &file[place], sizeof number);
        return number;
    };
    Image image({static_cast<int>(numberAt(kWidthAt)), static_cast<int>(numberAt(kHeightAt))});
    std::size_t run = numberAt(kRunsPlaceAt);
    for (int y = image.height() - 1; y >= 0; --y, run += 2) {
        for (std::uint32_t* pixel = image.row(y); file[run] != 0; run += 2) {
            const std::uint32_t color = numberAt(kPaletteAt + 4 * static_cast<std::uint8_t>(file[run + 1]));
            pixel =
                std::fill_n(pixel, static_cast<std::uint8_t>(file[run]), redPixelOf(Color::rgb(color), kind));
        }
    }
    return image;
}

// Returns an arrow that points up, turned to point left, down, up or right.
Picture turnedForLane(Picture picture, int lane) {
    if (lane == 2) return picture;
    const Image& up = picture.first();
    const int last = up.width() - 1;
    Image turned(up.size());
    for (int y = 0; y <= last; ++y) {
        for (int x = 0; x <= last; ++x)
            turned.row(y)[x] = lane == 1 ? up.row(last - y)[x] : up.row(lane == 0 ? x : last - x)[y];
    }
    picture.frames = std::make_shared<const std::vector<Image>>(1, turned);
    return picture;
}

// Decodes each bitmap once.
class SpriteCache {
public:
    explicit SpriteCache(Folder folder) : folder_(std::move(folder)) {}

    Picture solid(const std::string& name, Color hue) { return {framesOf(name, SpriteKind::Solid), 1, hue}; }

    Picture stencil(const std::string& name, Color hue, double unitsTall) {
        const auto frames = framesOf(name, SpriteKind::Stencil);
        return {frames, unitsTall / frames->front().height(), hue};
    }

private:
    std::shared_ptr<const std::vector<Image>> framesOf(const std::string& name, SpriteKind kind) {
        auto& frames = decoded_[name];
        if (!frames)
            frames = std::make_shared<const std::vector<Image>>(
                1, decodeSprite(folder_.find(name + ".bmp")->bytes, kind));
        return frames;
    }

    Folder folder_;
    std::map<std::string, std::shared_ptr<const std::vector<Image>>> decoded_;
};

SkinIni builtInLayout(bool bars) {
    SkinIni ini;
    for (SkinIni::Lane& lane : ini.lanes) {
        lane.width = kBuiltInLaneWidth;
        lane.color = Color::rgb(0x080A14);
        lane.flips.note = lane.flips.head = bars;
        lane.flips.key = lane.flips.keyDown = false;
    }
    ini.lineWidths = {0, 0.7, 0.7, 0.7, 0};
    ini.lineColor = Color::rgb(0x1C2238);
    ini.barLineColor = Color::rgb(0x3A4468);
    ini.barLineHeight = 0.9;
    // A round note is hit with its middle where a bar is hit with its lower edge.
    if (!bars) ini.hitPosition += kBuiltInLaneWidth / 2;
    ini.lightPosition = 402;
    ini.scorePosition = 235;
    ini.comboPosition = 150;
    ini.judgementLine = false;
    ini.keysUnderNotes = true;
    ini.cabinet = true;
    return ini;
}

Skin::Lane builtInLane(SpriteCache& sprites, const std::string& look, int index) {
    const bool bars = look == "bars";
    const Color color = index == 0 || index == kLaneCount - 1 ? kOuterLaneColor : kInnerLaneColor;
    // Darkened white would be the grey of a dropped hold.
    const Color holdColor = color == kOuterLaneColor ? Color::rgb(0xB3BCFF) : color;
    const Color glow = Color::rgb(color == kOuterLaneColor ? 0x9A7BFF : 0x1FA0FF);
    Skin::Lane lane{.note = sprites.solid(look + "-note", color),
                    .body = sprites.solid(look + "-body", holdColor),
                    .tail = sprites.solid(look + "-tail", holdColor),
                    .key = sprites.solid(look + "-key", Color::rgb(0x96A0FF)),
                    .keyDown = sprites.solid(look + "-key-down", glow),
                    .light = sprites.stencil("light", glow.mixed(kBlack, 0.2), 84),
                    .keyPlace = bars ? Skin::KeyPlace::BelowLine : Skin::KeyPlace::WhereNotesLand};
    if (look == "arrows") {
        for (Picture* arrow : {&lane.note, &lane.key, &lane.keyDown}) *arrow = turnedForLane(*arrow, index);
    }
    lane.head = lane.note;
    return lane;
}

}  // namespace

Skin builtInSkin(const Graphics& graphics, std::string_view name) {
    const std::string look(std::ranges::count(kBuiltInSkins, name) > 0 ? name : kBuiltInSkins.front());
    SpriteCache sprites(graphics.sprites);
    Skin skin;
    skin.ini = builtInLayout(look == "bars");
    for (int lane = 0; lane < kLaneCount; ++lane) skin.lanes[lane] = builtInLane(sprites, look, lane);
    if (look == "bars") skin.stageHint = sprites.stencil("line", theme::kAccent, 14);
    skin.stageLeft = sprites.stencil("side", theme::kAccent.mixed(kInnerLaneColor, 0.4), 0.2);
    Image side = skin.stageLeft.first();
    std::reverse(side.row(0), side.row(1));
    skin.stageRight = skin.stageLeft;
    skin.stageRight.frames = std::make_shared<const std::vector<Image>>(1, side);
    skin.mine = sprites.solid("mine", theme::kDanger);
    skin.mineBurst = sprites.solid("mine-burst", Color::rgb(0xFF4A2B));
    return skin;
}

}  // namespace koolkey
