#include "render/skin.h"
#include "render/skin_pictures.h"

namespace koolkey {
namespace {

using PictureUse = SkinPictures::Use;

constexpr std::uint64_t kLargestSkinIni = 4 * kMegabyte;
constexpr std::int64_t kSkinPixelBudget = 24'000'000;

SkinIni readSkinIni(const Folder& folder, Warnings& warnings) {
    const Folder::File* file = folder.find("skin.ini");
    const Result<std::string> bytes = file ? file->read(kLargestSkinIni) : Error{msg("skin.no_such_file")};
    if (bytes) return parseSkinIni(*bytes, warnings);
    warnings.push_back(named("skin.ini", bytes.error().message));
    return {};
}

void replaceIfFound(Picture& target, const Picture& found) {
    if (found) target = found;
}

// This is for a part that one can play without: naming a picture that is not there is how skins hide it.
void loadOrHide(SkinPictures& pictures, Picture& target, const std::string& named, const std::string& usual,
                PictureUse use) {
    const Picture found = pictures.find(named, usual, use);
    if (found || pictures.isAbsent(named, use)) target = found;
}

void loadSkinKeys(SkinPictures& pictures, const SkinIni::Lane& names, const std::string& usual,
                  Skin::Lane& lane) {
    Picture key;
    loadOrHide(pictures, key, names.key, usual, PictureUse::Still);
    Picture keyDown = key;
    loadOrHide(pictures, keyDown, names.keyDown, usual + "D", PictureUse::Still);
    if (!key && !keyDown && !pictures.isAbsent(names.key, PictureUse::Still)) return;
    lane.key = key;
    lane.keyDown = keyDown;
    lane.keyPlace = Skin::KeyPlace::ScreenEdge;
}

void loadSkinLane(SkinPictures& pictures, const SkinIni& ini, int index, Skin::Lane& lane) {
    const SkinIni::Lane& names = ini.lanes[index];
    const std::string kind = index == 0 || index == kLaneCount - 1 ? "1" : "2";
    const std::string note = "mania-note" + kind;
    // A head falls back to the skin's own note, and a tail to its head, before either takes the built-in one.
    Picture own;
    const auto loadNote = [&](Picture& target, const std::string& named, const char* suffix) {
        replaceIfFound(own, pictures.find(named, note + suffix, PictureUse::Animated));
        replaceIfFound(target, own);
    };
    loadNote(lane.note, names.note, "");
    loadNote(lane.head, names.head, "H");
    loadNote(lane.tail, names.tail, "T");
    replaceIfFound(lane.body, pictures.find(names.body, note + "L", PictureUse::HoldBody));
    loadSkinKeys(pictures, names, "mania-key" + kind, lane);
    loadOrHide(pictures, lane.light, ini.stageLight, "mania-stage-light", PictureUse::Animated);
    loadOrHide(pictures, lane.flash, ini.flash, "lightingN", PictureUse::Animated);
    loadOrHide(pictures, lane.holdLight, ini.holdLight, "lightingL", PictureUse::Animated);
}

// A font is used only with all ten digits. Signs that it lacks are left to the built-in lettering.
void loadSkinFont(SkinPictures& pictures, const SkinIni::NumberFont& font, NumberPictures& target) {
    const std::string prefix = (font.prefix.empty() ? "score" : font.prefix) + "-";
    NumberPictures own{.overlap = font.overlap / kSkinPixelsPerUnit};
    for (int digit = 0; digit < 10; ++digit) {
        own.characters[digit] = pictures.find(prefix + std::to_string(digit), PictureUse::Still);
        if (own.characters[digit]) continue;
        if (digit > 0 || !font.prefix.empty()) {
            pictures.warn(msg("skin.digit_missing", prefix + std::to_string(digit)));
        }
        return;
    }
    own.characters[kNumberCharacters.find('.')] = pictures.find(prefix + "dot", PictureUse::Still);
    own.characters[kNumberCharacters.find(',')] = pictures.find(prefix + "comma", PictureUse::Still);
    // Skins put whole panels into the percent sign, to decorate osu!'s own layout.
    const Picture percent = pictures.find(prefix + "percent", PictureUse::Still);
    if (percent && percent.unitsWide() <= 2 * own.characters[0].unitsWide()) {
        own.characters[kNumberCharacters.find('%')] = percent;
    }
    target = own;
}

}  // namespace

Skin loadOsuSkin(const Graphics& graphics, Folder folder) {
    Skin skin = builtInSkin(graphics, kBuiltInSkins.front());
    skin.folder = std::move(folder);
    skin.ini = readSkinIni(skin.folder, skin.warnings);
    const SkinIni& ini = skin.ini;
    SkinPictures pictures(graphics, skin.folder, skin.warnings, kSkinPixelBudget);
    for (int lane = 0; lane < kLaneCount; ++lane) loadSkinLane(pictures, ini, lane, skin.lanes[lane]);
    skin.builtInBursts = !skin.lanes.front().flash && !pictures.isAbsent(ini.flash, PictureUse::Animated);
    skin.builtInSparks =
        !skin.lanes.front().holdLight && !pictures.isAbsent(ini.holdLight, PictureUse::Animated);
    loadOrHide(pictures, skin.stageLeft, ini.stageLeft, "mania-stage-left", PictureUse::Still);
    loadOrHide(pictures, skin.stageRight, ini.stageRight, "mania-stage-right", PictureUse::Still);
    loadOrHide(pictures, skin.stageHint, ini.stageHint, "mania-stage-hint", PictureUse::Still);
    skin.stageBottom = pictures.find(ini.stageBottom, "mania-stage-bottom", PictureUse::Animated);
    constexpr std::array kUsual{"mania-hit300g", "mania-hit300", "mania-hit100", "mania-hit50", "mania-hit0"};
    for (std::size_t i = 0; i < kUsual.size(); ++i) {
        replaceIfFound(skin.judgements[i], pictures.find(ini.judgements[i], kUsual[i], PictureUse::Animated));
    }
    loadSkinFont(pictures, ini.scoreFont, skin.scoreFont);
    loadSkinFont(pictures, ini.comboFont, skin.comboFont);
    pictures.addFrames();
    return skin;
}

Result<Skin> loadSkin(const Graphics& graphics, const FileSystem& files, std::string_view nameOrFolder) {
    if (std::ranges::count(kBuiltInSkins, nameOrFolder) > 0) return builtInSkin(graphics, nameOrFolder);
    const std::filesystem::path path = pathFromUtf8(nameOrFolder);
    if (!files.isFolder(path)) {
        return Error{msg("skin.unknown", nameOrFolder)};
    }
    return loadOsuSkin(graphics, Folder::onDisk(files, path));
}

}  // namespace koolkey
