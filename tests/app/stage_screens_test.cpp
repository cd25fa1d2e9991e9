#include "app/rig/rig.h"
#include "sync/drummed_song.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

void startWithDrums(Rig& game, const MapSketch& song) {
    const std::filesystem::path map = game.addMap(song);
    writeAll(map.parent_path() / "song.ogg", drumsFor(song, 0));
    writeAll(game.dataFile("settings.txt"),
             "effects_volume = 0\nmenu_volume = 0\nsync_maps = off\nlast_map = " +
                 mapKeyText(mapKeyOf(song.text())));
    game.start();
}

int loudestDuring(Rig& game, double ms) {
    int loudest = 0;
    game.machine().onSound = [&](const std::vector<std::int16_t>& heard) {
        for (const int sample : heard) loudest = std::max(loudest, std::abs(sample));
    };
    game.wait(ms).machine().onSound = nullptr;
    return loudest;
}

Image pictureOf(Rig& game) {
    return game.machine().presented;
}

// Beside a row's label, so many layout units from its start.
Point besideLabel(Rig& game, std::string_view label, int units) {
    const Rect place = game.placeOf(label);
    return {place.x + units * game.windowSize.height / 720, place.centerY()};
}

}  // namespace

TEST("layout: the keyboard alone moves, resizes, hides and resets, and the layout is kept") {
    Rig game;
    game.start().press(Key::F10).press(Key::Down, 8).press(Key::Enter);
    CHECK_EQ(game.title(), "Layout: Judgement");
    game.press(Key::Up, 10)
        .press(Key::Right, 5)
        .press(Action::MarkUp)
        .press(Action::MarkUp)
        .press(Key::Tab, 2)
        .press(Key::Enter);
    game.press({.key = Key::Tab, .shift = true}).press(Key::Left).press(Key::Enter).press(Key::Delete);
    CHECK_EQ(game.press(Key::Tab, 8).press(Action::MarkDown).title(), "Layout: Notes");
    CHECK_EQ(game.press(Key::Escape).title(), "Settings: Playfield");
    Settings saved = game.close().savedSettings();
    const HudPlace word = saved.hud[HudPart::Judgement];
    CHECK_NEAR(word.y, -90, 20);
    CHECK_NEAR(word.x, 45, 10);
    CHECK(word.size == 110 && saved.noteSize == 95 && !saved.comboDisplay);
    CHECK(saved.hitErrorBar && saved.hud[HudPart::ErrorBar] == HudPlace{});

    game.start()
        .press(Key::F10)
        .click("Layout")
        .press(Action::PreviousTab)
        .press(Key::Enter)
        .press(Action::Undo);
    CHECK(game.game().preferences.settings().hud == saved.hud);
    saved = game.press(Key::Enter).close().savedSettings();
    CHECK(saved.hud == Settings{}.hud && saved.noteSize == 100 && saved.comboDisplay);
}

TEST("layout: the mouse alone drags a part and its corner, hides another, resets and leaves") {
    Rig game;
    game.start().click("Settings").click("Layout");
    const Settings& settings = game.game().preferences.settings();
    // The preview is 368 by 241 pixels, and the judgement is in its middle.
    const Point word{349, 180};
    game.drag(word, {word.x + 1, word.y - 48});
    CHECK_EQ(settings.hud[HudPart::Judgement].x, 0);
    CHECK_NEAR(settings.hud[HudPart::Judgement].y, -200, 5);
    game.drag({word.x + 31, word.y - 40}, {word.x + 62, word.y - 31});
    CHECK_NEAR(settings.hud[HudPart::Judgement].size, 200, 15);
    CHECK_EQ(game.clickAt(besideLabel(game, "Combo", 216)).title(), "Layout: Combo");
    CHECK(!settings.comboDisplay);
    game.click("Notes");
    CHECK_EQ(game.turnWheel(-2).game().preferences.settings().noteSize, 110);
    game.drag(besideLabel(game, "110%", -80), {0, 0});
    CHECK_EQ(settings.noteSize, 50);
    CHECK(game.click("Reset all").shows("Undo the reset"));
    CHECK(settings.hud == Settings{}.hud && settings.comboDisplay);
    CHECK_EQ(game.click("Done").click("Done").title(), "");
}

TEST("previews: those of the layout and of practice run, and stand still without motion") {
    for (const bool motion : {true, false}) {
        Rig game;
        game.startWith({.notes = 100}).game().preferences.settings().motion = motion;
        const auto moves = [&] {
            const Image before = pictureOf(game.wait(1000));
            return before != pictureOf(game.wait(300));
        };
        game.wait(8000).press(Key::F7);
        CHECK_EQ(moves(), motion);
        game.press(Key::Escape).press(Key::F10).click("Layout");
        CHECK_EQ(moves(), motion);
    }
}

TEST("settings: the preview plays the selected map") {
    Rig game;
    startWithDrums(game, {.notes = 40});
    game.press(Key::F10).wait(200);
    CHECK_NEAR(game.songTime(), 1800, 200);
    CHECK(loudestDuring(game, 600) > 3000);
    CHECK(game.wait(9000).songTime() < 4000);
}

TEST("pause: volume, scroll speed and offsets change by keyboard and mouse, and count on resuming") {
    const MapSketch song{.notes = 60};
    Rig game;
    startWithDrums(game, song);
    const int before = loudestDuring(game.press(Key::Enter).playUntil(500), 1000);
    game.press(Key::Escape).press(Key::Down, 3).press(Key::Left, 8).press(Key::Down).press(Key::Right, 2);
    CHECK_CONTAINS(game.screen(), "40%|Master volume|16.0|Scroll speed|");
    game.clickAt(besideLabel(game, "This song's offset", 557)).press(Key::Right, 2);
    CHECK_CONTAINS(game.screen(), "Sync +3 ms, your offset");
    game.press(Key::Down).press(Key::Right, 7).click("Resume").wait(1500);
    CHECK_NEAR(loudestDuring(game, 1000), before / 4.0, before / 12.0);
    CHECK_EQ(game.playToScreen("Results", edgesFor(song)).averageError(), "-10.0 ms");
}

TEST("pause: after a visit to the settings the play goes on where it was, with what was set there") {
    const MapSketch song{.notes = 40};
    const Mods mods{.rate = {110}};
    Rig game;
    startWithDrums(game, song);
    game.press(Key::F6, 2).press(Key::Enter).playUntil(3050, edgesFor(song, 0, mods)).press(Key::F10);
    CHECK_EQ(game.title(), "Settings: Playfield");
    const Image paused = pictureOf(game.wait(2000).click("Done").wait(1000));
    CHECK_CONTAINS(game.title(), "Paused");
    CHECK_EQ(loudestDuring(game, 500), 0);
    CHECK(pictureOf(game.click("All settings").click("Done").wait(1000)) == paused);
    CHECK(pictureOf(game.click("All settings").click("Upscroll").click("Done").wait(1000)) != paused);
    CHECK_NEAR(game.click("Resume").songTime(), 3050 - 1500, 150);
    game.playToScreen("Results", edgesFor(song, 0, mods));
    CHECK_CONTAINS(game.title(), "100.00%");
    CHECK_EQ(game.averageError(), "0.0 ms");
    CHECK(game.close().savedPlays().at(0).edges == edgesFor(song, 0, mods));
}

TEST("practice: the picker plays the music at its cursor, and is silent while minimised") {
    Rig game;
    startWithDrums(game, {.notes = 160});
    game.press(Key::F7).press(Key::Right, 10).wait(400);
    CHECK_CONTAINS(game.screen(), "Notes at 0:10");
    CHECK_NEAR(game.songTime(), 10'100, 300);
    CHECK(loudestDuring(game, 600) > 3000);
    for (int second = 0; second < 5; ++second) game.press(Action::MarkLeft);
    CHECK_CONTAINS(game.wait(400).screen(), "Notes at 0:20");
    CHECK_NEAR(game.songTime(), 19'500, 300);
    CHECK_NEAR(game.wait(1600).songTime(), 10'300, 400);
    const int y = game.placeOf("0:10 to").y - 30;
    CHECK_CONTAINS(game.drag({250, y}, {357, y}).wait(400).screen(), "Notes at 0:37");
    game.machine().events.minimised = true;
    CHECK_EQ(loudestDuring(game.wait(400), 600), 0);
    game.machine().events.minimised = false;
    CHECK(loudestDuring(game, 800) > 3000);
    CHECK_CONTAINS(game.click("Loop it").title(), "Practice: ");
}

TEST("drill: only its clean passes are marked") {
    const MapSketch song{.notes = 40};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", without(edgesFor(song), {4100, 5900}));
    game.press(Action::Drill)
        .playUntilShown("Pass 1")
        .playUntilShown("Pass 2", edgesFor(song, 0, {.rate = {80}}));
    CHECK(game.screen().ends_with("Pass 2|0.8x|100.00%|Clean|Pass 1|0.8x|0.00%|"));
}

TEST("keys: setting all four lanes can be cancelled, and no key serves two lanes") {
    Rig game;
    const auto lanes = [&] { return laneKeys(game.game().preferences.settings().keys); };
    game.start().press(Key::F10).click("Keys").click("Set all four").press(Key::D).press(Key::F);
    CHECK_EQ(game.press(Key::Escape).title(), "Settings: Keys");
    game.press(Key::Enter).press(Key::D).clickAt({5, 5});
    CHECK(lanes() == laneKeys({}));
    game.press(Key::Enter).press(Key::S).press(Key::S);
    CHECK_CONTAINS(game.screen(), "\"Lane 1\" has that key");
    game.press(Key::A).press(Key::J).press(Key::L);
    CHECK(lanes() == PerLane<Key>{Key::S, Key::A, Key::J, Key::L});
    game.click("Lane 3").press(Key::L);
    CHECK(lanes() == PerLane<Key>{Key::S, Key::A, Key::L, Key::J});
    game.press(Key::Up).press(Key::Delete);
    CHECK(lanes() == PerLane<Key>{Key::A, Key::S, Key::L, Key::J});
}

TEST("scores: the history keeps to the rate of the selected play") {
    const MapSketch song;
    Rig game;
    Warnings warnings;
    for (const int rate : {100, 120}) {
        const Replay play{{.map = mapKeyOf(song.text()),
                           .playedAt = rate,
                           .mods = {.rate = {rate}},
                           .score = {.counts = {3, 0, 0, 0, rate == 100 ? 1 : 3}}}};
        game.storePlay(play);
    }
    game.startWith(song).press(Key::F8);
    CHECK(game.shows("Your progress at 1.0x") && game.shows("Accuracy|76%|75%|"));
    CHECK_CONTAINS(game.screen(), "|Kool|3|Cool|0|Good|0|Bad|0|Miss|1|");
    game.click("50.00%");
    CHECK(game.shows("Your progress at 1.2x") && game.shows("Accuracy|51%|50%|"));
    CHECK_CONTAINS(game.screen(), "|Kool|3|Cool|0|Good|0|Bad|0|Miss|3|");
}

TEST("skins: warnings go when another skin is chosen") {
    Rig game;
    writeAll(game.scratch / "skin/skin.ini", "[Mania]\nKeys: 4\nHitPosition: low\nScorePosition: high\n");
    game.start({"--skin", utf8(game.scratch / "skin")}).press(Key::F10).click("Look");
    game.letTimePassUntil([&] { return game.shows("HitPosition"); });
    game.press(Key::Right).wait(200);
    CHECK(!game.shows("skin.ini"));
}
