#include <cstring>
#include <map>

#include "render/skin.h"
#include "render/theme.h"
#include "win32/embedded.h"
#include "win32/gdi_surface.h"

namespace koolkey {
namespace {

constexpr Color kSpriteKey = Color::of(255, 0, 228);
constexpr double kBuiltInLaneWidth = 62;
// They differ in lightness, so they stay apart under any colour blindness.
constexpr Color kOuterLaneColor = Color::rgb(0xF0F4FF);
constexpr Color kInnerLaneColor = Color::rgb(0x1FB6FF);

// What a bitmap's grey stands for: see tools/draw_sprites.py.
enum class SpriteKind { Solid, Stencil };

std::uint32_t redPixelOf(Color color, SpriteKind kind) {
    if (color == kSpriteKey) return 0;
    const int grey = color.green();
    if (kind == SpriteKind::Stencil) return Color::of(grey, 0, 0, grey).argb;
    const int white = std::max(2 * grey - 255, 0);
    return Color::of(std::min(2 * grey, 255), white, white).argb;
}

// GDI unpacks these, since starting WIC takes longer than all the rest. They come from the exe itself.
Image decodeSprite(std::string_view file, SpriteKind kind) {
    struct {
        BITMAPINFOHEADER header;
        std::array<std::uint32_t, 256> palette;
    } info{};
    BITMAPFILEHEADER fileHeader{};
    std::memcpy(&fileHeader, file.data(), sizeof fileHeader);
    std::memcpy(&info, file.data() + sizeof fileHeader, fileHeader.bfOffBits - sizeof fileHeader);
    const Size size{static_cast<int>(info.header.biWidth), static_cast<int>(info.header.biHeight)};
    const GdiSurface surface(size);
    const std::string rows(file.substr(fileHeader.bfOffBits));  // A copy, because GDI wants them aligned.
    StretchDIBits(surface.dc(), 0, 0, size.width, size.height, 0, 0, size.width, size.height, rows.data(),
                  reinterpret_cast<const BITMAPINFO*>(&info), DIB_RGB_COLORS, SRCCOPY);
    GdiFlush();
    Image image = surface.canvas().toImage();
    std::transform(image.row(0), image.row(size.height), image.row(0),
                   [kind](std::uint32_t pixel) { return redPixelOf(Color::rgb(pixel), kind); });
    return image;
}

// An arrow that points up, turned to point left, down, up or right.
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
class SpriteShelf {
public:
    Picture solid(const std::string& name, Color hue) { return {framesOf(name, SpriteKind::Solid), 1, hue}; }

    Picture stencil(const std::string& name, Color hue, double unitsTall) {
        const auto frames = framesOf(name, SpriteKind::Stencil);
        return {frames, unitsTall / frames->front().height(), hue};
    }

private:
    std::shared_ptr<const std::vector<Image>> framesOf(const std::string& name, SpriteKind kind) {
        auto& frames = decoded_[name];
        if (!frames) {
            std::vector<Image> one;
            one.push_back(decodeSprite(folder_.find(name + ".bmp")->bytes, kind));
            frames = std::make_shared<const std::vector<Image>>(std::move(one));
        }
        return frames;
    }

    Folder folder_ = embeddedFolder("resources/sprites");
    std::map<std::string, std::shared_ptr<const std::vector<Image>>> decoded_;
};

SkinIni builtInLayout(bool bars) {
    SkinIni ini;
    for (SkinIni::Lane& lane : ini.lanes) {
        lane.width = kBuiltInLaneWidth;
        lane.color = Color::rgb(0x080A14);
        lane.flips.note = lane.flips.head = lane.flips.key = lane.flips.keyDown = bars;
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
    return ini;
}

Skin::Lane builtInLane(SpriteShelf& shelf, const std::string& look, int index) {
    const bool bars = look == "bars";
    const Color color = index == 0 || index == kLaneCount - 1 ? kOuterLaneColor : kInnerLaneColor;
    // Darkened white would be the grey of a dropped hold.
    const Color holdColor = color == kOuterLaneColor ? Color::rgb(0xB3BCFF) : color;
    const Color glow = color.mixed(Color::rgb(0x7FD8FF), 0.4);
    Skin::Lane lane{.note = shelf.solid(look + "-note", color),
                    .body = shelf.solid(look + "-body", holdColor),
                    .tail = shelf.solid(look + "-tail", holdColor),
                    .key = shelf.solid(look + "-key", Color::rgb(0xA9B8FF)),
                    .keyDown = shelf.solid(look + "-key-down", color),
                    .light = shelf.stencil("light", glow, 120),
                    .flash = shelf.stencil(bars ? "bars-flash" : "round-flash", glow, bars ? 28 : 46),
                    .keyPlace = bars ? Skin::KeyPlace::BelowLine : Skin::KeyPlace::WhereNotesLand};
    if (look == "arrows") {
        for (Picture* arrow : {&lane.note, &lane.key, &lane.keyDown}) *arrow = turnedForLane(*arrow, index);
    }
    lane.head = lane.note;
    lane.holdLight = lane.flash;
    lane.holdLight.hue = glow.mixed(kBlack, 0.6);
    return lane;
}

void addLettering(SpriteShelf& shelf, Skin& skin) {
    constexpr std::array kWords{"word-kool", "word-cool", "word-good", "word-bad", "word-miss"};
    for (std::size_t i = 0; i < kWords.size(); ++i) {
        skin.words[i] = shelf.stencil(kWords[i], theme::kJudgementColors[i], 26);
    }
    skin.earlyWord = shelf.stencil("word-early", theme::kEarly, 11);
    skin.lateWord = shelf.stencil("word-late", theme::kLate, 11);
    skin.breakWord = shelf.stencil("word-break", theme::kMuted, 20);
    skin.mineWord = shelf.stencil("word-mine", theme::kText, 16);
    constexpr std::array kSigns{"dot", "comma", "percent", "x", "plus", "minus"};
    for (std::size_t i = 0; i < kNumberCharacters.size(); ++i) {
        const std::string name = i < 10 ? std::to_string(i) : kSigns[i - 10];
        skin.plainFont.characters[i] = shelf.stencil("number-" + name, theme::kText, 36);
    }
    skin.judgements = skin.words;
    skin.scoreFont = skin.comboFont = skin.plainFont;
}

}  // namespace

Skin builtInSkin(std::string_view name) {
    const std::string look(std::ranges::count(kBuiltInSkins, name) > 0 ? name : kBuiltInSkins.front());
    SpriteShelf shelf;
    Skin skin;
    skin.ini = builtInLayout(look == "bars");
    for (int lane = 0; lane < kLaneCount; ++lane) skin.lanes[lane] = builtInLane(shelf, look, lane);
    if (look == "bars") skin.stageHint = shelf.stencil("line", theme::kAccent, 14);
    skin.stageLeft = shelf.stencil("side", theme::kAccent.mixed(kInnerLaneColor, 0.4), 0.2);
    Image side = skin.stageLeft.first();
    std::reverse(side.row(0), side.row(1));
    skin.stageRight = skin.stageLeft;
    skin.stageRight.frames = std::make_shared<const std::vector<Image>>(1, side);
    skin.mine = shelf.solid("mine", theme::kDanger);
    skin.mineBurst = shelf.solid("mine-burst", Color::rgb(0xFF4A2B));
    addLettering(shelf, skin);
    return skin;
}

}  // namespace koolkey
