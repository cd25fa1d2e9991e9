#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "base/folder.h"
#include "render/graphics.h"
#include "skin/skin_ini.h"

namespace koolkey {

// osu! shows each frame of most animations for this long.
constexpr double kSkinFrameMs = 1000.0 / 60;

// This is one part of a skin, at the size of its file. Copies share the frames.
struct Picture {
    std::shared_ptr<const std::vector<Image>> frames;  // It is null if the skin has no such part.
    double unitsPerPixel = 1;
    Color hue;             // Built-in pictures are red, and take this colour after scaling.
    bool cropped = false;  // This is a hold body that lost its lower part.
    // This is an end of a hold. The body meets it at its middle, which must stay sharp.
    bool halved = false;
    // This is how many frames its maker drew. If `frames` has fewer, they are evenly spread and last as long
    // together.
    std::size_t framesDrawn = 1;

    explicit operator bool() const { return frames != nullptr; }
    const Image& first() const { return frames->front(); }
    bool builtIn() const { return hue != kTransparent; }
    double unitsWide() const { return *this ? first().width() * unitsPerPixel : 0; }
    double unitsTall() const { return *this ? first().height() * unitsPerPixel : 0; }
    // Returns its height over its width.
    double aspect() const { return *this ? unitsTall() / unitsWide() : 0; }
};

// These are the characters of a number font, in the order of its pictures.
constexpr std::string_view kNumberCharacters = "0123456789.,%x+-";

struct NumberPictures {
    std::array<Picture, kNumberCharacters.size()> characters;
    double overlap = 0;  // It is in units.

    // Without pictures, the game's own lettering is used.
    bool lettered() const { return !characters.front(); }
    double unitsTall() const { return lettered() ? 40 : characters.front().unitsTall(); }
};

// This is how a playfield looks, at no particular size. It is cheap to copy.
struct Skin {
    enum class KeyPlace { ScreenEdge, BelowLine, WhereNotesLand };

    struct Lane {
        Picture note, head, body, tail, key, keyDown, light, flash, holdLight;
        KeyPlace keyPlace = KeyPlace::ScreenEdge;
    };

    SkinIni ini;
    PerLane<Lane> lanes;
    Picture stageLeft, stageRight, stageBottom, stageHint;
    std::array<Picture, 5> judgements;  // They go from Kool to Miss. A null one is lettered.
    NumberPictures scoreFont, comboFont;

    // These stand in where a skin neither has nor hides its hit flash and its hold light.
    bool builtInBursts = true, builtInSparks = true;
    Picture mine, mineBurst;  // Every skin carries the game's own.

    Folder folder;  // It has the hit sounds, and is empty for a built-in look.
    Warnings warnings;
};

constexpr std::array<std::string_view, 3> kBuiltInSkins{"bars", "circles", "arrows"};

// The name is one of kBuiltInSkins; any other name gives the first.
Skin builtInSkin(const Graphics& graphics, std::string_view name);
// What an osu! skin lacks comes from the built-in look, and each fault is a warning.
Skin loadOsuSkin(const Graphics& graphics, Folder folder);
// It takes a built-in name, or the path of a folder in UTF-8. Only a missing folder is an error, which names
// it. Any thread may call these.
Result<Skin> loadSkin(const Graphics& graphics, const FileSystem& files, std::string_view nameOrFolder);

}  // namespace koolkey
