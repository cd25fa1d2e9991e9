#include "app/rig/select_steps.h"
#include "render/image_file.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("search: the caret is moved and text is marked and pasted, by keyboard and by mouse") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_EQ(
        listedTitles(game.type(" ct").press({.key = Key::Left, .ctrl = true}).press(Key::Right).type("a")),
        "Cat|");
    CHECK_EQ(
        listedTitles(
            game.press(Key::Home).press({.key = Key::End, .shift = true}).press(Key::Delete).type("bee")),
        "Bee|");
    game.machine().copied = "Band - Ant\r\n";
    CHECK_EQ(listedTitles(game.type("\x01\x16")), "Ant|");

    const Rect text = game.placeOf("Band - Ant");
    const int y = text.y + text.height / 2;
    CHECK_EQ(listedTitles(game.drag({text.right() + 9, y}, {text.x + text.width * 55 / 100, y}).type("\b")),
             "Ant|Bee|Cat|");
    game.machine().copied = "cat";
    CHECK_EQ(listedTitles(rightClick(game.click("×"), "Type to search").click("Paste")), "Cat|");
}

TEST(
    "select: Shift+F2 goes back from each random pick, F3 and F4 set the scroll speed, and songs can be "
    "added") {
    Rig game;
    startWithThreePlayedSongs(game);
    const auto selected = [&] { return game.game().preferences.settings().lastMap; };
    const MapKey first = (game.press(Key::Down), selected());
    const MapKey second = (game.press(Key::F2), selected());
    CHECK(second != first && (game.press(Key::F2), selected()) != second);
    CHECK((game.press({.key = Key::F2, .shift = true}), selected()) == second);
    CHECK((game.click("All keys").click("Undo random song"), selected()) == first);
    CHECK_CONTAINS(game.press(Key::F4, 3).press(Key::F3).screen(), "Scroll speed: 17.0");
    CHECK(std::exchange(game.click("Add songs").machine().askedFor, std::nullopt) == Picking::Files);
    CHECK(game.press({.key = Key::O, .ctrl = true}).machine().askedFor == Picking::Files);
}

TEST("select: a setting picks the script of titles, and a row gets a thumbnail of its background") {
    const MapSketch song{.title = "Sakura", .moreMetadata = "TitleUnicode:桜"};
    Rig game;
    REQUIRE(savePng(test::graphics(), Image({64, 36}, Color::rgb(0xF01020)), standardFiles(),
                    game.addMap(song).parent_path() / "bg.png"));
    const Rect row = game.start().type("k").wait(400).placeOf("桜");
    game.waitFor(
        [&] { return (game.machine().presented.row(row.bottom())[row.x - 25] & 0xFFFFFF) == 0xF01020; });
    game.press(Key::F10).click("Display").click("Original titles").press(Key::Escape);
    CHECK(game.shows("Sakura") && !game.shows("桜"));
    CHECK_CONTAINS(game.type("ura").press(Key::Enter).title(), "Band - Sakura");
}

TEST("library: no row is drawn without its name, however late the frame") {
    Rig game;
    for (const char* title : {"Za", "Zb", "Zc", "Zd"}) game.addMap({.title = title});
    game.start().type("band").wait(400);
    // Each look at the clock finds it further on.
    int looks = 3;
    game.machine().afterWait = [&] { looks = 0; };
    game.machine().msSinceWait = [&] { return std::min(looks++, 3) * 10.0; };
    // At another size, all text is new.
    game.machine().events.width = 660;
    game.machine().events.height = 432;
    std::string counts;
    for (int frame = 0; frame < 5; ++frame) {
        const std::string screen = game.wait(1).screen();
        counts +=
            std::to_string(std::ranges::count_if(std::array{"Za", "Zb", "Zc", "Zd"}, [&](const char* title) {
                return screen.find(std::string(title) + "|Band  ·  ") != std::string::npos;
            }));
    }
    game.machine().afterWait = nullptr;
    game.machine().msSinceWait = nullptr;
    CHECK_EQ(counts, "44444");
}

TEST("select: a notice covers no text") {
    Rig game;
    const Rect notice = game.start().press(Key::Escape).placeOf("again to quit");
    CHECK(notice.y >= game.placeOf("Add songs").bottom());
    CHECK(notice.bottom() <= game.placeOf("All keys").y);
}

TEST("select: rows carry the best lamp, which may be of another play than the best score") {
    const MapSketch song{.title = "Ant"};
    const auto store = [&](Rig& game, std::int64_t date, Score score) {
        game.storePlay({{.map = mapKeyOf(song.text()), .playedAt = date, .score = score}});
    };
    Rig game;
    store(game, 1, {.maxCombo = 10, .counts = {10, 0, 0, 0, 90}});
    game.startWith(song).waitFor([&] { return game.shows("10.00%"); });
    CHECK(!game.shows("CLEAR"));
    store(game, 2, {.maxCombo = 50, .counts = {99, 0, 0, 0, 1}});
    game.letTimePassUntil([&] { return game.shows("|99.00%|CLEAR|"); });
    store(game, 3, {.maxCombo = 100, .counts = {0, 100, 0, 0, 0}});
    game.letTimePassUntil([&] { return game.shows("|99.00%|FULL COMBO|"); });
    store(game, 4, {.maxCombo = 100, .counts = {100, 0, 0, 0, 0}});
    game.letTimePassUntil([&] { return game.shows("|100.00%|ALL KOOL|"); });
    // At another rate, they are still mentioned.
    CHECK_CONTAINS(game.click("+").screen(), "No best at 1.05x with these mods. See 4 other scores.");
    CHECK(!game.shows("ALL KOOL") && !game.shows("No scores yet."));
    CHECK_EQ(game.click("See 4 other").title(), "Scores: 4 plays");
    CHECK_CONTAINS(game.press(Key::Escape).click("−").screen(), "ALL KOOL");
}

TEST("select: a map without music says so, and a fresh install counts the same maps everywhere") {
    Rig game;
    CHECK(!game.start().shows("No music"));
    CHECK_CONTAINS(game.screen(), "3 songs  ·  16 maps");
    CHECK_CONTAINS(pickItem(game.press(kGroupChord), 4).screen(), "|16 maps|");
    CHECK_CONTAINS(game.press(Key::F10).click("Songs").screen(), "|16 maps|");
    CHECK_CONTAINS(game.close().startWith({}).screen(), "No music");
}

TEST("select: mods are a popup, which keys and clicks work, and the list of all keys does what it names") {
    Rig game;
    game.startWith({}).press(Action::Mods).press(Key::Right, 2).click("Mirror").press(Action::Mods);
    CHECK(game.game().preferences.mods() == (Mods{.rate = {110}, .mirror = true}));
    CHECK_CONTAINS(game.screen(), "|Mirror|−|+|1.1x|");
    game.click("Mirror").click("Turn all mods off").clickAt({1, 1});
    CHECK(game.game().preferences.mods() == Mods{} && !game.shows("Sudden death"));
    CHECK_CONTAINS(game.press(Action::AllKeys).screen(), "|Ctrl+T|Calibrate the offset|");
    CHECK_CONTAINS(game.click("Autoplay").title(), "Autoplay");
}

TEST("settings: typing finds rows of every page, by label before help, and Esc clears it before it leaves") {
    Rig game;
    game.start().press(Key::F10).type("VOLUME mus");
    CHECK(game.shows("Music volume") && !game.shows("Scroll speed") && !game.shows("Menu volume"));
    CHECK_EQ(game.press(Key::Left).game().preferences.settings().musicVolume, 95);
    CHECK_CONTAINS(game.type("zzz").press(Key::Enter).press(Key::Down).screen(), "No setting found.");
    CHECK_CONTAINS(game.press(Key::Escape).screen(), "Scroll speed");
    CHECK_EQ(game.press(Key::Escape).title(), "");
}
