#include "app/rig/rig.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// What the device is given during `steps` and the time after them, without the silence at either end.
std::vector<std::int16_t> heardAfter(Rig& game, const std::function<void()>& steps, double afterMs = 500) {
    std::vector<std::int16_t> heard;
    game.game().preferences.settings().effectsVolume = 0;
    game.machine().onSound = [&](const auto& more) { heard.insert(heard.end(), more.begin(), more.end()); };
    steps();
    game.wait(afterMs).machine().onSound = nullptr;
    while (!heard.empty() && heard.back() == 0) heard.pop_back();
    heard.erase(heard.begin(), std::ranges::find_if(heard, [](std::int16_t sample) { return sample != 0; }));
    return heard;
}

std::vector<std::int16_t> soundOf(Rig& game, MenuSound sound) {
    std::vector<std::int16_t> heard = heardAfter(game, [&] { game.game().menuSounds.ask(sound); }, 2200);
    REQUIRE(!heard.empty());
    return heard;
}

bool isAsleep(Rig& game) {
    const int before = game.machine().pacedFrames;
    return game.wait(200).machine().pacedFrames == before;
}

std::vector<std::uint32_t> middleRow(Rig& game) {
    const Canvas canvas(game.machine().presented);
    const std::uint32_t* row = canvas.row(canvas.bounds().height / 2);
    return {row, row + canvas.bounds().width};
}

}  // namespace

TEST("feel: keys and clicks have their sounds, and a click on nothing has none") {
    Rig game;
    game.startWith({}).press(chordOf(Action::Mods, {}));
    game.wait(500);
    const auto move = soundOf(game, MenuSound::Move);
    const auto back = soundOf(game, MenuSound::Back);
    const auto toggle = soundOf(game, MenuSound::Toggle);
    CHECK(move != back && move != toggle);
    CHECK(heardAfter(game, [&] { game.press(Key::Down); }) == move);
    CHECK(heardAfter(game, [&] { game.click("Mirror"); }) == toggle);
    CHECK(heardAfter(game, [&] { game.press(Key::Escape); }) == back);
    CHECK(heardAfter(game, [&] { game.clickAt({1, 1}); }).empty());
    game.game().preferences.settings().menuVolume = 0;
    CHECK(heardAfter(game, [&] { game.press(chordOf(Action::Mods, {})).press(Key::Down); }).empty());
}

TEST("feel: a live play has no menu sounds") {
    Rig game;
    game.startWith({});
    CHECK(heardAfter(game, [&] { game.press(Key::Enter).press(chordOf(Action::ScrollFaster, {})); }).empty());
    CHECK(heardAfter(game, [&] { game.press(Key::Escape); }).empty());
    CHECK(!heardAfter(game, [&] { game.press(Key::Down); }).empty());
    CHECK(heardAfter(game, [&] { game.press(Key::Escape); }).empty());
    CHECK_CONTAINS(game.title(), "Playing");
}

TEST("feel: screens fade, a key acts meanwhile, and the menu then sleeps") {
    Rig game;
    game.motion = true;
    game.startWith({}).wait(1000);
    const Key scores = chordOf(Action::Scores, {}).key;
    const auto first = middleRow(game.hold(scores));
    const std::string title = game.title();
    CHECK(!title.empty());
    const auto settled = middleRow(game.release(scores).wait(120));
    CHECK(first != settled);
    CHECK(isAsleep(game));
    CHECK_EQ(game.press(Key::Escape).hold(scores).title(), title);
    CHECK(middleRow(game.release(scores).wait(120)) == settled);

    game.game().preferences.settings().motion = false;
    CHECK(middleRow(game.press(Key::Escape).hold(scores)) == settled);
    CHECK(isAsleep(game.release(scores)));
}

TEST("feel: the results count up under a final title, and a key does not wait for them") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.motion = true;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song)).wait(200);
    CHECK_CONTAINS(game.title(), "100.00%");
    CHECK(game.shows("SCORE") && !game.shows("Your first") && !game.shows("ALL KOOL"));
    CHECK_CONTAINS(game.wait(700).screen(), "100.00%|ALL KOOL|Your first");
    CHECK(!isAsleep(game));
    CHECK(isAsleep(game.wait(1500)));
    game.press(Key::Backquote).playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.hold(Key::Backquote).title(), "Playing");
}

TEST("feel: a full combo and a personal best each have their fanfare, even without motion") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.startWith(song);
    const auto fullCombo = soundOf(game, MenuSound::FullCombo);
    const auto best = soundOf(game, MenuSound::PersonalBest);
    const auto play = [&](Key key, const std::vector<LaneEdge>& edges) {
        return heardAfter(game, [&] { game.press(key).playToScreen("Results", edges); }, 2200);
    };
    CHECK(play(Key::Enter, without(edgesFor(song), {700, 900})).empty());
    CHECK(!game.shows("FULL COMBO"));
    CHECK(play(Key::Backquote, edgesFor(song)) == best);
    CHECK_CONTAINS(game.screen(), "New best!");
    CHECK(play(Key::Backquote, edgesFor(song, 45)) == fullCombo);
    CHECK_CONTAINS(game.screen(), "FULL COMBO");
    CHECK(isAsleep(game));
}

TEST("pause: a click pauses, unless it is a lane's, a double click's or the one that gives the focus") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.startWith(song);
    rebind(Action::Lane1, {Key::MouseRight}, game.game().preferences.settings().keys);
    CHECK_CONTAINS(game.press(Key::Enter).clickAt({5, 5}).title(), "Playing");
    CHECK_CONTAINS(game.wait(500).clickAt({5, 5}, Key::MouseRight).title(), "Playing");
    CHECK_CONTAINS(game.clickAt({5, 5}, Key::MouseMiddle).title(), "Paused");
    CHECK_CONTAINS(game.click("Resume").wait(500).title(), "Playing");
    CHECK_CONTAINS(game.clickAt({5, 5}).title(), "Paused");
    // After the last note, losing the focus no longer pauses, and going back would show the results.
    game.click("Resume").playUntil(2300).loseFocus().regainFocus();
    CHECK_CONTAINS(game.clickAt({5, 5}).title(), "Playing");
}
