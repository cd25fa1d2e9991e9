#include "store/fixtures.h"
#include "store/settings_store.h"
#include "store/settings_text.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// As in the sample file: nothing has its default.
Settings unusualSettings() {
    return {.keys = {{"lane1", {Key::D}}, {"retry", {Key::R, true}}},
            .scrollSpeed = 27.5,
            .upscroll = true,
            .hitPosition = -12,
            .laneWidth = 120,
            .laneCover = 25,
            .backgroundDim = 100,
            .skin = "D:\\Skins\\스킨 = [new]",
            .ownJudgementWords = true,
            .flashes = false,
            .colourByBeat = true,
            .tailShorteningMs = 40,
            .hitErrorBar = false,
            .paceDisplay = false,
            .performanceOverlay = true,
            .frameLimit = 240,
            .fullscreen = true,
            .windowWidth = 1920,
            .windowHeight = 1080,
            .masterVolume = 55,
            .musicVolume = 65,
            .effectsVolume = 0,
            .hitSounds = Settings::HitSounds::AtNote,
            .keepPitch = false,
            .soundDevice = "Speakers (USB ",
            .bufferMs = 30,
            .audioOffsets = {{"", 8}, {"Speakers (USB ", -20}},
            .visualOffset = 5,
            .setOffsets = {{"Band - E = mc2 [cut] # 1 (Mapper)", 15}},
            .mods = {{115}, true, true, 0, true, true, true, true},
            .songFolders = {"D:\\Songs", "E:\\曲"},
            .favourites = {"\"Band\" - Song (Mapper)"},
            .lastMap = {0x0123456789ABCDEF},
            .sortOrder = SongOrder::Newest};
}

struct SettingsCopy {
    explicit SettingsCopy(const DataFolder& data) : store(data), settings(store.load(warnings)) {}
    Status save() { return store.save(settings, warnings); }

    SettingsStore store;
    Warnings warnings;
    Settings settings;
};

std::filesystem::path settingsFile(const ScratchData& place) {
    return place.data.root() / "settings.txt";
}

}  // namespace

TEST("settings: the version 1 sample gives every field") {
    const ParsedSettings parsed =
        parseSettings(migrateSettings(readAll(sourcePath("tests/samples/settings/version-1.txt"))));
    CHECK(parsed.warnings.empty());
    CHECK(parsed.settings == unusualSettings());
}

TEST("settings: the version 2 sample gives every field, and needs no migration") {
    const std::string sample = readAll(sourcePath("tests/samples/settings/version-2.txt"));
    Settings expected = unusualSettings();
    expected.bufferHistories["Speakers (USB "] = {120, 110, 130};
    CHECK(parseSettings(sample).warnings.empty() && parseSettings(sample).settings == expected);
    CHECK(parseSettings(formatSettings(expected)).settings == expected);
    for (const std::string bad : {"80, 80", "80, 80, 501", "80, 80, 80, 80"})
        CHECK_EQ(parseSettings("motion = on\nbuffer_history_ms[A] = " + bad).warnings.size(), 1);
    CHECK_EQ(migrateSettings(sample), sample);
}

TEST("settings: version 1 is migrated with its values, comments and line numbers") {
    const ScratchData place;
    writeAll(settingsFile(place),
             "# mine\r\nVersion=1 ; old\r\nbuffer_ms = 50 # as it came\r\nbuffer_fixed = off // "
             "never\r\nrecalibration_advised = on\r\nlane_cover = 7\r\noops\r\n");
    SettingsCopy copy(place.data);
    CHECK(copy.settings == Settings{.laneCover = 7});
    REQUIRE(copy.warnings.size() == 1);
    CHECK_CONTAINS(copy.warnings[0], "Line 7 ");
    copy.settings.laneCover = 8;
    REQUIRE(copy.save());
    CHECK_EQ(readAll(settingsFile(place)),
             "# mine\nversion = 2 ; old\nbuffer_ms = auto # as it came\n// never\n\nlane_cover = 8\noops\n");

    const auto bufferOf = [](const char* text) {
        return parseSettings(migrateSettings(text)).settings.bufferMs;
    };
    CHECK(bufferOf("version = 1\nbuffer_ms = 50\nbuffer_fixed = on\n") == 50);
    CHECK(bufferOf("version = 1\nbuffer_ms = 30\n") == 30);
    CHECK(bufferOf("version = 2\nbuffer_ms = 50\n") == 50);
}

TEST("settings: what is saved is loaded") {
    const ScratchData place;
    SettingsCopy first(place.data);
    CHECK(first.settings == Settings{});
    for (const Settings& settings : {unusualSettings(), Settings{}, Settings{.frameLimit = 0}}) {
        first.settings = settings;
        REQUIRE(first.save());
        const SettingsCopy second(place.data);
        CHECK(second.settings == settings);
        CHECK(second.warnings.empty());
    }
    CHECK_EQ(unusualSettings().audioOffsetOf("Speakers (USB "), -20);
    CHECK(!unusualSettings().setOffsetOf("unknown"));
}

TEST("settings: each part of the display keeps its own place and switch") {
    Settings settings{.noteSize = 85};
    for (int n = 1; const HudPart part : kHudParts) {
        settings.hud[part] = {n, -n, 100 + n};
        settings.*Settings::switchOf(part) = false;
        ++n;
        CHECK(parseSettings(formatSettings(settings)).settings == settings);
    }
    const ParsedSettings typed =
        parseSettings("Combo Place=-20 ,35,  150 # mine\nscore_place = 1, 2\ntitle_place = 0, 0, 9");
    CHECK(typed.settings.hud[HudPart::Combo] == HudPlace{-20, 35, 150});
    CHECK(typed.settings.hud[HudPart::Title] == HudPlace{});
    CHECK_EQ(typed.warnings.size(), 2);
}

TEST("settings: case, spaces, quotes, line ends and a byte order mark do not matter") {
    const ScratchData place;
    writeAll(settingsFile(place),
             "\xEF\xBB\xBF  Scroll Speed=22.50\r\n\r\n; note\rUPSCROLL\t=  Yes \r\nKey [ Lane1 ] = ctrl + d\n"
             "lane-cover = 10.0\nskin = Arrows\nsong_folder = \"C:\\My Songs\"");
    const SettingsCopy copy(place.data);
    CHECK(copy.warnings.empty());
    CHECK(copy.settings == Settings{.keys = {{"lane1", {Key::D, true}}},
                                    .scrollSpeed = 22.5,
                                    .upscroll = true,
                                    .laneCover = 10,
                                    .skin = "arrows",
                                    .songFolders = {"C:\\My Songs"}});
}

TEST("settings: a comment may follow a value, but is part of a name") {
    const ParsedSettings parsed = parseSettings(
        "version = 1 # first\nlane_cover = 5 ; low\nkey[lane1] = D // left\nsong_folder = D:\\Mix #2\n");
    CHECK(parsed.warnings.empty());
    CHECK(parsed.settings ==
          Settings{.keys = {{"lane1", {Key::D}}}, .laneCover = 5, .songFolders = {"D:\\Mix #2"}});
}

TEST("settings: a bad line costs only itself, and is named") {
    for (const std::string line :
         {"scroll_speed = 41", "scroll_speed = 15,5", "scroll_speed = nan", "buffer_ms = 20.5", "rate = 1.03",
          "rate = 1e300", "upscroll = maybe", "frame_limit = 3", "key[lane1] = Banana", "key = A", "key[ = A",
          "upscroll[x] = on", "colour = red", "upscroll: on", "skin =", "audio_offset[x] = 501",
          "last_map = xyz", "game_turned_off = eterna"}) {
        const ParsedSettings parsed = parseSettings("lane_cover = 5\n" + line + "\nflashes = off\n");
        CHECK(parsed.settings == Settings{.laneCover = 5, .flashes = false});
        REQUIRE(parsed.warnings.size() == 1);
        CHECK_CONTAINS(parsed.warnings[0], "Line 2");
    }
}

TEST("settings: a game's id counts in any letter case") {
    const ParsedSettings parsed = parseSettings("game_turned_off = Etterna\ngame_turned_off = OSU\n");
    CHECK(parsed.warnings.empty() &&
          parsed.settings.gamesTurnedOff == std::set<std::string>{"etterna", "osu"});
    CHECK_EQ(editSettings("game_turned_off = Etterna\ngame_turned_off = OSU # mine\n", parsed.settings, {}),
             "# mine\n");
}

TEST("settings: a save keeps comments and lines that it does not understand") {
    const ScratchData place;
    writeAll(settingsFile(place),
             "# mine\nLane Cover = 1\nbuffer_ms = oops\nlane_cover = 2\nfavourite = a\nnew = 1\n");
    SettingsCopy copy(place.data);
    copy.settings.laneCover = 30;
    copy.settings.favourites = {"b"};
    REQUIRE(copy.save());
    CHECK_EQ(readAll(settingsFile(place)),
             "# mine\nlane_cover = 30\nbuffer_ms = oops\nnew = 1\nfavourite = b\n");
}

TEST("settings: changing or removing a line keeps the comment at its end") {
    const ScratchData place;
    writeAll(settingsFile(place),
             "lane_cover = 2   # was = 5\nupscroll=off;mine\nlane_width = wide // oops\n"
             "key[lane1] = D # [left] hand = weak\naudio_offset[A #2] = \"5\" ; desk\nsound_device = B #2\n");
    SettingsCopy copy(place.data);
    CHECK(copy.settings.keys.size() == 1 && copy.settings.audioOffsetOf("A #2") == 5);
    copy.settings = {.upscroll = true,
                     .laneWidth = 90,
                     .laneCover = 30,
                     .soundDevice = "C",
                     .audioOffsets = {{"A #2", 6}}};
    REQUIRE(copy.save());
    CHECK_EQ(readAll(settingsFile(place)),
             "lane_cover = 30   # was = 5\nupscroll = on;mine\nlane_width = 90 // oops\n"
             "# [left] hand = weak\naudio_offset[A #2] = 6 ; desk\nsound_device = C\n");
}

TEST("settings: two copies keep each other's changes") {
    const ScratchData place;
    SettingsCopy a(place.data);
    SettingsCopy b(place.data);
    a.settings = {.scrollSpeed = 30, .audioOffsets = {{"A", 1}}, .favourites = {"a", "gone"}};
    b.settings = {.upscroll = true, .audioOffsets = {{"B", 2}}, .favourites = {"b"}};
    REQUIRE(a.save() && b.save());
    a.settings.favourites.erase("gone");
    b.settings.laneCover = 9;
    REQUIRE(a.save() && b.save());
    CHECK(SettingsCopy(place.data).settings == Settings{.scrollSpeed = 30,
                                                        .upscroll = true,
                                                        .laneCover = 9,
                                                        .audioOffsets = {{"A", 1}, {"B", 2}},
                                                        .favourites = {"a", "b"}});
}

TEST("settings: each damaged file is set aside whole, and what can be read of it is kept") {
    const ScratchData place;
    const std::string cutShort = "scroll_speed = 30\n" + std::string(40, '\0');
    int number = 0;
    for (const std::string& damaged : {std::string("\x89PNG not settings"), cutShort}) {
        writeAll(settingsFile(place), damaged);
        SettingsCopy copy(place.data);
        const std::string aside = "settings.txt.damaged-" + std::to_string(++number);
        REQUIRE(copy.warnings.size() == 1);
        CHECK_CONTAINS(copy.warnings[0], aside);
        REQUIRE(copy.save());
        CHECK_EQ(readAll(place.data.root() / aside), damaged);
    }
    CHECK_EQ(SettingsCopy(place.data).settings.scrollSpeed, 30.0);
}

TEST("settings: a newer file is read but left alone") {
    const ScratchData place;
    const std::string newer = "version = 3\nscroll_speed = 30\nholograms = on\n";
    writeAll(settingsFile(place), newer);
    SettingsCopy copy(place.data);
    CHECK_EQ(copy.settings.scrollSpeed, 30.0);
    REQUIRE(copy.warnings.size() == 1);
    CHECK_CONTAINS(copy.warnings[0], "newer");
    copy.settings.upscroll = true;
    CHECK(!copy.save());
    CHECK_EQ(readAll(settingsFile(place)), newer);
}

TEST("settings: a full disk keeps the old file, and the change is saved later") {
    const ScratchData place;
    bool full = false;
    SettingsCopy copy(place.onDiskThatFills(full));
    copy.settings.laneCover = 1;
    REQUIRE(copy.save());
    full = true;
    copy.settings.laneCover = 2;
    const Status failed = copy.save();
    REQUIRE(!failed);
    CHECK_CONTAINS(failed.error().message, "disk is full");
    CHECK_EQ(SettingsCopy(place.data).settings.laneCover, 1);
    CHECK_EQ(filesBelow(place.data.root()), "settings.txt|");
    full = false;
    REQUIRE(copy.save());
    CHECK_EQ(SettingsCopy(place.data).settings.laneCover, 2);
}

TEST("settings: a data folder that cannot be written gives a sentence") {
    const ScratchData place;
    CHECK(place.data.checkWritable());
    CHECK_EQ(filesBelow(place.data.root()), "");
    writeAll(place.scratch / "file", "");
    const DataFolder blocked(place.scratch / "file/data", portablePlatform());
    const Status writable = blocked.checkWritable();
    REQUIRE(!writable);
    CHECK_CONTAINS(writable.error().message, "cannot be written");
    SettingsCopy copy(blocked);
    copy.settings.upscroll = true;
    CHECK(!copy.save());
}

TEST("settings: whatever is read from mutated text survives a save") {
    const std::string sample = formatSettings(unusualSettings());
    std::mt19937 random(4);
    for (int round = 0; round < 200; ++round) {
        const std::string text = withRandomDamage(sample, random);
        const ParsedSettings parsed = parseSettings(text);
        if (parsed.health != SettingsHealth::Sound) continue;
        CHECK(parseSettings(formatSettings(parsed.settings)).settings == parsed.settings);
        CHECK(parseSettings(editSettings(text, parsed.settings, Settings{})).settings == Settings{});
    }
}
