#include "app/rig/rig.h"
#include "app/screens/welcome/lesson.h"
#include "base/fields.h"
#include "base/text.h"
#include "play/autoplay.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

Rig& startAfresh(Rig& game, const std::vector<std::string>& arguments = {}) {
    game.environment.welcomes = true;
    return game.start(arguments);
}

std::vector<LaneEdge> lessonEdges(const Rig& game, Millis lateMs) {
    std::vector<LaneEdge> edges = autoplayEdges(lessonMap(*firstMap(game.environment.embedded))->chart);
    for (LaneEdge& edge : edges) edge.time += lateMs;
    return edges;
}

}  // namespace

TEST("welcome: Enter alone leads through the lesson to an easy song, and the lesson leaves no trace") {
    Rig game;
    CHECK_EQ(startAfresh(game).title(), "Welcome");
    const Instant began = game.press(Key::Enter).machine().now();
    for (const char* step : {"|Your keys|", "|Tap|", "|Listen|", "|Chord|", "|Hold|"})
        game.playUntilShown(step);
    CHECK_CONTAINS(game.playToScreen("Lesson complete").screen(), "Your global offset is unchanged");
    CHECK_NEAR(game.machine().now() - began, 60'000, 2000);
    CHECK_EQ(game.press(Key::Enter).title(), "Playing: Koolkey - Afterglow [Easy]");
    CHECK(game.close().savedPlays().empty() && game.savedSettings().audioOffsets.empty());
    CHECK_EQ(game.start().title(), "");
    CHECK_EQ(game.warnings(), "");
}

TEST("welcome: it comes until it is answered, and never with a file to open or a settings file") {
    Rig game;
    game.motion = true;  // Turning it off would be a setting to save.
    CHECK_CONTAINS(startAfresh(game, {utf8(game.addMap({}))}).title(), "Playing");
    std::filesystem::remove(game.close().dataFile("settings.txt"));
    CHECK_EQ(game.start().title(), "Welcome");
    CHECK_EQ(game.close().start().title(), "Welcome");
    CHECK_EQ(game.press(Key::Escape).title(), "");
    CHECK_EQ(game.close().start().title(), "");
}

TEST("welcome: the mouse alone starts, resumes and skips the lesson") {
    Rig game;
    CHECK_EQ(startAfresh(game).click("Start").title(), "Lesson");
    CHECK_CONTAINS(game.loseFocus().wait(20'000).regainFocus().screen(), "Paused");
    CHECK_CONTAINS(game.click("Resume").screen(), "Your keys");
    CHECK_EQ(game.click("Skip the lesson").title(), "");
}

TEST("lesson: Settings has it, and a paused play waits for it") {
    Rig game;
    game.start().press(Key::Enter).press(Action::Settings).type("lesson").press(Key::Enter);
    CHECK_EQ(game.title(), "Lesson");
    CHECK_CONTAINS(game.playToScreen("Lesson complete").press(Key::Enter).title(), "Settings");
    CHECK_CONTAINS(game.press(Key::Escape, 2).title(), "Paused");
}

TEST("lesson: taps by ear set the offset before the chords come, even over Bluetooth") {
    Rig game;
    const Chart song = firstMap(game.environment.embedded)->chart;
    std::vector<LaneEdge> taps;
    for (int beat = 2; beat < 20; ++beat) {
        const Millis time =
            roundToInt(lessonStepStart(song, LessonStep::Beat) + beat * lessonBeatMs(song)) + 230;
        taps.insert(taps.end(), {{time, 2, true}, {time + 60, 2, false}});
    }
    startAfresh(game).press(Key::Enter).playUntilShown("|Chord|", taps);
    CHECK_CONTAINS(game.screen(), "Your global offset is now +230 ms");
    CHECK_EQ(game.press(Key::Escape).close().savedSettings().audioOffsetOf("Speakers"), 230);
}

TEST("lesson: without taps by ear, those on the notes set the offset") {
    Rig game;
    startAfresh(game).press(Key::Enter).playToScreen("Lesson complete", lessonEdges(game, 40));
    CHECK_CONTAINS(game.screen(), "Your global offset is now +40 ms");
    CHECK_EQ(game.close().savedSettings().audioOffsetOf("Speakers"), 40);
}

TEST("welcome: one step takes over osu!'s keys in the keyboard's layout, speed, direction and skin") {
    Rig game;
    const std::filesystem::path osu = game.scratch / "osu!";
    writeAll(osu / "osu!.me.cfg", "Skin = Mine\nManiaSpeed = 24\nManiaLayouts4K = Z X N M\n");
    writeAll(osu / "Skins/Mine/skin.ini", "[Mania]\nKeys: 4\nUpsideDown: 1\n");
    game.environment.findGames = [osu] {
        return std::vector<FoundGame>{{.id = "osu", .name = "osu!", .settingsFile = osu / "osu!.me.cfg"}};
    };
    // A German keyboard has Z where a US one has Y.
    startAfresh(game).machine().virtualKeys = {{Key::Y, 'Z'}, {Key::Z, 'Y'}};
    game.press(Key::Down, 2).press(Key::Enter);
    CHECK_CONTAINS(game.screen(),
                   "Your keys are now Y X N M. Scroll speed is 24.0. Notes scroll up. The skin is Mine.");
    CHECK_EQ(game.press(Key::Enter).title(), "Lesson");
    const Settings saved = game.close().savedSettings();
    CHECK(laneKeys(saved.keys) == PerLane<Key>{Key::Y, Key::X, Key::N, Key::M});
    CHECK(saved.scrollSpeed == 24 && saved.upscroll && pathFromUtf8(saved.skin) == osu / "Skins/Mine");
}

TEST("screenshot: F12 copies the picture, and saves each under a name of its own") {
    Rig game;
    game.windowSize = {401, 260};
    game.startWith({.title = "A/B"}).press(Key::Enter).hold(Key::F12).release(Key::F12).press(Key::F12);
    CHECK_CONTAINS(game.title(), "Playing");
    const Folder saved = Folder::onDisk(standardFiles(), game.dataFile("screenshots"));
    REQUIRE(saved.files().size() == 2);
    CHECK_CONTAINS(saved.files()[0].name, " Playing - Band - A_B [");
    CHECK(saved.files()[0].read(kMegabyte)->starts_with("\x89PNG"));

    game.held = {Priority::Save};
    const Image shown = game.press(Key::Escape).press(Key::F12).machine().presented;
    game.held = {};
    const std::string& dib = game.wait(1).machine().copiedPicture;
    constexpr int kRowBytes = 1204;
    REQUIRE(dib.size() == 40 + kRowBytes * 260);
    CHECK(numberAt<std::int32_t>(&dib[4]) == 401 && numberAt<std::int32_t>(&dib[8]) == 260);
    int wrong = 0;
    for (int y = 0; y < 260; ++y) {
        const auto pixel = numberAt<std::uint32_t>(&dib[40 + kRowBytes * (259 - y) + 3 * 200]);
        wrong += ((pixel ^ shown.row(y)[200]) & 0xFFFFFF) != 0;
    }
    CHECK_EQ(wrong, 0);
}

TEST("screenshot: one that cannot be saved says so, and a lane on F12 takes none") {
    Rig game;
    writeAll(game.dataFile("screenshots"), "");
    CHECK_CONTAINS(game.start().press(Key::F12).warnings(), "The screenshot could not be saved");
    game.machine().copiedPicture.clear();
    rebind(Action::Lane1, {Key::F12}, game.game().preferences.settings().keys);
    CHECK(game.press(Key::Enter).press(Key::F12).machine().copiedPicture.empty());
}

}  // namespace koolkey::test
