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
    CHECK((game.click("Shift+F2"), selected()) == first);
    CHECK_CONTAINS(game.press(Key::F4, 3).click("F3").screen(), "Scroll 17.0");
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

TEST("library: a notice leaves the offer to calibrate in view") {
    Rig game;
    game.start().press(Key::Escape);
    CHECK(game.placeOf("again to quit").bottom() + 10 < game.placeOf("New here?").y);
}
