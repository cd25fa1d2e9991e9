#include "library/games/osu_setup.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/message.h"
#include "base/text.h"
#include "library/games/game_settings.h"
#include "skin/skin_ini.h"
#include "store/settings.h"

namespace koolkey {
namespace {

// Stable writes the names of XNA's keys, and lazer the numbers of its framework's.
struct OsuKeyName {
    std::string_view stable;
    int lazer;
    std::string_view ours;
    int virtualKey = 0;
};

// clang-format off
constexpr OsuKeyName kOsuKeyNames[] = {
    {"Up", 45, "Up"}, {"Down", 46, "Down"}, {"Left", 47, "Left"}, {"Right", 48, "Right"},
    {"Enter", 49, "Enter"}, {"Space", 51, "Space"}, {"Tab", 52, "Tab"}, {"Back", 53, "Backspace"},
    {"Insert", 54, "Insert"}, {"Delete", 55, "Delete"}, {"PageUp", 56, "PageUp"}, {"PageDown", 57, "PageDown"},
    {"Home", 58, "Home"}, {"End", 59, "End"}, {"CapsLock", 60, "CapsLock"},
    {"Multiply", 78, "NumMultiply"}, {"Subtract", 79, "NumMinus"}, {"Add", 80, "NumPlus"},
    {"Decimal", 81, "NumPeriod"}, {"Enter", 82, "NumEnter"},
    {"OemTilde", 119, "Backquote", 0xC0}, {"OemMinus", 120, "Minus", 0xBD}, {"OemPlus", 121, "Equals", 0xBB},
    {"OemOpenBrackets", 122, "LeftBracket", 0xDB}, {"OemCloseBrackets", 123, "RightBracket", 0xDD},
    {"OemSemicolon", 124, "Semicolon", 0xBA}, {"OemQuotes", 125, "Quote", 0xDE}, {"OemComma", 126, "Comma", 0xBC},
    {"OemPeriod", 127, "Period", 0xBE}, {"OemQuestion", 128, "Slash", 0xBF}, {"OemPipe", 129, "Backslash", 0xDC},
    {"OemBackslash", 130, "Scan86", 0xE2},
    {"LeftShift", 263, "LeftShift"}, {"RightShift", 264, "RightShift"}, {"LeftControl", 265, "LeftCtrl"},
    {"RightControl", 266, "RightCtrl"}, {"LeftAlt", 267, "LeftAlt"}, {"RightAlt", 268, "RightAlt"}};
// clang-format on

// `isIt` is given each key's name in stable and its number in lazer.
template <class IsIt>
OsuKey findOsuKey(IsIt isIt) {
    const auto placeOf = [](std::string_view name) { return parseChord(name).value_or(Chord{}).key; };
    for (const OsuKeyName& key : kOsuKeyNames) {
        if (isIt(key.stable, key.lazer)) return {placeOf(key.ours), key.virtualKey};
    }
    for (int letter = 0; letter < 26; ++letter) {
        const std::string name(1, static_cast<char>('A' + letter));
        if (isIt(name, 83 + letter)) return {placeOf(name), 'A' + letter};
    }
    for (int digit = 0; digit < 10; ++digit) {
        const std::string name = std::to_string(digit);
        if (isIt("D" + name, 109 + digit)) return {placeOf(name), '0' + digit};
        if (isIt("NumPad" + name, 67 + digit)) return {placeOf("Num" + name)};
    }
    return {};
}

// Three of the player's keys beside one of ours would be of no use, so it is all four or none.
std::optional<PerLane<OsuKey>> usableOsuKeys(const std::vector<OsuKey>& keys) {
    std::set<Key> places{Key::None};
    const auto isNew = [&places](OsuKey key) { return places.insert(key.place).second; };
    if (keys.size() != kLaneCount || !std::ranges::all_of(keys, isNew)) return std::nullopt;
    return PerLane<OsuKey>{keys[0], keys[1], keys[2], keys[3]};
}

// Both games have our scale and our range.
std::optional<double> usableOsuSpeed(std::optional<double> speed) {
    if (!speed || *speed < Settings::kScrollSpeeds.least || *speed > Settings::kScrollSpeeds.most)
        return std::nullopt;
    return std::round(*speed * 10) / 10;
}

std::string_view osuSettingIn(std::string_view text, std::string_view key) {
    return unquoted(settingIn(text, key));
}

std::optional<PerLane<OsuKey>> stableKeysIn(std::string_view text) {
    const std::string_view listed = osuSettingIn(text, "ManiaLayouts4K");
    const std::vector<std::string_view> layouts = split(listed, '|');
    const std::int64_t chosen = parseInteger(osuSettingIn(text, "ManiaLayoutSelected4K")).value_or(0);
    const bool isOwn = !listed.empty() && chosen >= 0 && chosen < std::ssize(layouts);
    std::vector<OsuKey> keys;
    for (std::string_view rest = isOwn ? layouts[static_cast<std::size_t>(chosen)] : "D F J K";
         !rest.empty() && keys.size() <= kLaneCount;) {
        const std::string_view name = takePiece(rest, ' ');
        if (name.empty()) continue;
        keys.push_back(
            findOsuKey([name](std::string_view stable, int) { return equalsIgnoringCase(stable, name); }));
    }
    return usableOsuKeys(keys);
}

Result<OsuSetup> readStableSetup(const FoundGame& game, const FileSystem& disk) {
    const std::string text = readGameSettings(disk, game.settingsFile);
    if (trim(text).empty()) return named(utf8(game.settingsFile), Error{msg("osu_setup.unreadable")});
    OsuSetup setup = parseStableSetup(text);
    const std::string wanted = foldCase(std::exchange(setup.skinName, ""));
    setup.upscroll = false;
    // The name is looked up and never joined to a path, so it cannot lead out of the folder.
    const std::filesystem::path skins = game.settingsFile.parent_path() / "Skins";
    const Result<std::vector<FolderEntry>> entries = disk.list(skins);
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
        if (!entry.isFolder || foldCase(entry.name) != wanted) continue;
        std::filesystem::path folder = skins / pathFromUtf8(entry.name);
        const Folder files = Folder::onDisk(disk, folder);
        setup.skin = utf8(folder.make_preferred());
        setup.skinName = entry.name;
        const Folder::File* ini = files.find("skin.ini");
        if (!ini) continue;
        Warnings toldWhenLoaded;
        if (const Result<std::string> bytes = ini->read(kLargestGameSettingsBytes))
            setup.upscroll = parseSkinIni(*bytes, toldWhenLoaded).upsideDown;
    }
    return setup;
}

// Lazer's database has the first three parts of a GUID with their lowest byte first.
std::string lazerIdOfGuid(std::string_view guid) {
    constexpr int kSwappedParts = 3;
    std::string id;
    for (int part = 0; !guid.empty(); ++part) {
        const std::string_view digits = takePiece(guid, '-');
        for (std::size_t at = 0; at + 2 <= digits.size(); at += 2)
            id += digits.substr(part < kSwappedParts ? digits.size() - at - 2 : at, 2);
    }
    return id;
}

Result<OsuSetup> readLazerSetup(const FoundGame& game, const FileSystem& disk) {
    LazerStore& store = *game.lazerStores.front();
    const Result<LazerStore::SharedContents> contents = store.latest();
    if (!contents) return named(store.folder() + std::string(kLazerDatabaseName), contents.error());
    const LazerManiaSettings& mania = (*contents)->mania;
    std::vector<OsuKey> keys;
    keys.reserve(mania.keys.size());
    for (const std::string& number : mania.keys)
        keys.push_back(
            {findOsuKey([&](std::string_view, int lazer) { return parseInteger(number) == lazer; }).place});
    const auto valueOf = [&mania](const std::string& name) {
        return mania.values.contains(name) ? mania.values.at(name) : "";
    };
    // Until 2023, lazer kept the time that a note takes to fall.
    constexpr double kFallMsAtSpeedOne = 11'485;
    std::optional<double> speed = parseNumber(valueOf("ScrollSpeed"));
    if (const std::optional<double> ms = parseNumber(valueOf("ScrollTime")); !speed && ms > 0)
        speed = kFallMsAtSpeedOne / *ms;
    OsuSetup setup{usableOsuKeys(keys), usableOsuSpeed(speed)};
    if (const std::string direction = valueOf("ScrollDirection"); !direction.empty())
        setup.upscroll = direction == "Up";

    const std::string settings = readGameSettings(disk, pathFromUtf8(store.folder() + "game.ini"));
    const std::string id = "lazer:" + lazerIdOfGuid(osuSettingIn(settings, "Skin"));
    if (const Result<LazerSkin> skin = findLazerSkin({game}, id)) {
        setup.skin = skin->id;
        setup.skinName = skin->name;
    }
    return setup;
}

}  // namespace

bool hasOsuSetup(const FoundGame& game) {
    return !game.settingsFile.empty() || !game.lazerStores.empty();
}

OsuSetup parseStableSetup(std::string_view text) {
    OsuSetup setup{.keys = stableKeysIn(text), .skinName = std::string(osuSettingIn(text, "Skin"))};
    // A speed that grows with each map's BPM is on another scale.
    if (osuSettingIn(text, "ManiaSpeedBPMScale") != "1")
        setup.scrollSpeed = usableOsuSpeed(parseNumber(osuSettingIn(text, "ManiaSpeed")));
    return setup;
}

Result<OsuSetup> readOsuSetup(const FoundGame& game, const FileSystem& disk) {
    return game.lazerStores.empty() ? readStableSetup(game, disk) : readLazerSetup(game, disk);
}

}  // namespace koolkey
