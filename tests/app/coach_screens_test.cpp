#include "app/cli/commands.h"
#include "app/rig/installed_osu.h"
#include "app/rig/rig.h"
#include "app/rig/weak_player.h"
#include "chart/stars.h"
#include "coach/simulated_player.h"
#include "render/image_file.h"
#include "store/collection_store.h"
#include "workshop/made_songs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr koolkey::Chord kProfileKey{.key = Key::P, .ctrl = true};

void awaitCoach(Rig& game) {
    game.waitFor([&] { return game.app().coach.report() && !game.app().coach.working(); }).wait(20);
}

}  // namespace

TEST("profile: a new player is told what will come, and one key starts an easy starter song") {
    Rig game;
    awaitCoach(game.start().click("Profile"));
    CHECK_EQ(game.title(), "Profile");
    for (const char* text :
         {"Finish any map to get a level.", "Earn a rank|", "Warm up|", "an easy one to start with.|"})
        CHECK_CONTAINS(game.screen(), text);
    CHECK_CONTAINS(game.click("Chordjack").screen(), patternMeaning(Pattern::Chordjack));
    CHECK_CONTAINS(game.press(Key::Tab).screen(), "Push|");
    CHECK_CONTAINS(game.press(Key::Tab).press(Key::Enter).press(Key::PageDown).screen(),
                   "Every play that you finish is listed here.");
    CHECK_CONTAINS(game.press(Key::Tab).press(Key::Enter).title(), "[Easy]");
}

TEST("profile: it names the weakness and the habit, drills it, and plays a suggestion at its rate") {
    Rig game;
    addPlaysWithWeakChordjack(game);
    awaitCoach(game.start());
    CHECK_CONTAINS(game.type("tune 8").screen(), "Expect about ");
    const Coach& coach = game.press(kProfileKey).app().coach;
    CHECK(coach.patternToWorkOn() == Pattern::Chordjack &&
          coach.levelFor(Pattern::Chordjack) < coach.levelFor());
    for (const char* text : {"% in chordjack, and ", "Your left hand is "})
        CHECK_CONTAINS(game.screen(), text);
    CHECK_CONTAINS(game.press(Key::Right).screen(), "You have not yet played a map with enough tech in it.");
    CHECK_EQ(game.press(Key::F1).press(Key::F2).title(), "Profile");

    const Suggestion work = coach.snapshot().suggestions().list.at(1);
    game.click("Play next").click(work.place.set->title).click(work.place.set->title);
    CHECK_CONTAINS(game.title(), work.place.set->title);
    game.playToScreen("Results").close();
    CHECK(work.rate != Rate{} && game.savedPlays().back().summary.mods.rate == work.rate);
    CHECK(game.savedSettings().mods.rate == Rate{});
    awaitCoach(game.start());
    CHECK_CONTAINS(game.click("Profile · Level").screen(), "This is easier than the map that went badly.");
    CHECK_CONTAINS(game.click("Drill it").title(), "Drill");
    awaitCoach(game.close().start().press(kProfileKey));
    CHECK_CONTAINS(game.press(Action::Drill).title(), "Drill");
}

TEST("profile: a suggestion that was passed over twice rests") {
    const MapSketch song{.notes = 8};
    Rig game;
    awaitCoach(game.startWith(song));
    const MapKey offered = game.app().coach.snapshot().suggestions().list.at(0).place.map->key;
    const auto isOffered = [&] {
        return game.app().coach.snapshot().suggestions().list.at(0).place.map->key == offered;
    };
    for (int turn = 0; turn < 2; ++turn) {
        CHECK(isOffered());
        game.press(kProfileKey)
            .press(Key::Escape)
            .press(Key::Enter)
            .wait(100)
            .press(Key::Escape)
            .click("Quit");
    }
    CHECK(!isOffered());
}

TEST("profile: plays in osu! alone give the weakness and the habit at the first start, and can be watched") {
    Rig game;
    std::vector<std::string> maps;
    std::vector<OsrSketch> scores;
    playWithWeakChordjack([&](const MadeUpMap& map, const Replay* play) {
        maps.push_back(map.text);
        if (play)
            scores.push_back(
                {md5ForTests(map.text), osrFramesOf(play->edges), 0, static_cast<int>(scores.size())});
    });
    installOsu(game, maps, scores);
    awaitCoach(game.start());
    game.press(kProfileKey);
    for (const char* text : {"6 plays|", "Your left hand is ", "% in chordjack, and "})
        CHECK_CONTAINS(game.screen(), text);
    CHECK_CONTAINS(game.press(Action::PreviousTab).screen(), "osu!|");
    CHECK_CONTAINS(game.press(Action::Watch).title(), "Replay");
    CHECK_CONTAINS(*studiedProfileJson({}, game.close().environment), R"({"plays": 6, "osu_plays": 6,)");
}

TEST("profile: a play from osu! outlasts its map, and goes when osu! is turned off") {
    const MapSketch song{.notes = 60, .gapMs = 120};
    Rig game;
    installOsu(game, {song.text()}, {{md5ForTests(song.text()), osrFramesOf(edgesFor(song))}});
    const auto printed = [&] { return *studiedProfileJson({}, game.environment); };
    CHECK_CONTAINS(printed(), R"({"plays": 1,)");
    std::filesystem::remove_all(game.scratch / "osu!" / "Songs" / "0");
    CHECK_CONTAINS(printed(), R"({"plays": 1, "osu_plays": 1, "plays_without_map": 0,)");
    game.start().game().preferences.settings().gamesTurnedOff.insert("osu");
    game.close();
    CHECK_CONTAINS(printed(), R"({"plays": 0,)");
}

TEST("profile: the weakest pattern is offered first when a song's maps are made again") {
    Rig game;
    addPlaysWithWeakChordjack(game);
    writeAll(game.scratch / "Drums.wav", drumSong(12));
    game.start({utf8(game.scratch / "Drums.wav")});
    awaitCoach(game.waitFor([&] { return game.title().empty() && game.opener().workOrdersWaiting() == 0; }));
    game.press(Key::Menu).click("Make the maps again").click("More of one pattern");
    const std::string menu = game.screen().substr(game.screen().rfind("More of one pattern|"));
    CHECK_CONTAINS(menu, "Your weakest|");
    CHECK(menu.find("Chordjack|") < menu.find("Stream|"));
}

TEST("profile: a play is in today's log at once, and the results' key starts another song") {
    const MapSketch song{.notes = 60, .gapMs = 120};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song, 20));
    game.press(Key::Backquote).playToScreen("Results", edgesFor(song));
    game.waitFor([&] { return game.app().coach.report() && game.app().coach.report()->plays.size() == 2; });
    awaitCoach(game.press(Key::Enter).press(kProfileKey));
    game.click("History");
    for (const char* text :
         {"Today|2 plays  ·  90.00%|", "Your hardest A so far", "Days played|1|Plays|2|Notes|120|"})
        CHECK_CONTAINS(game.screen(), text);
    CHECK_CONTAINS(game.press(Key::Down).press(Key::Enter).title(), "80.00%");
    CHECK_CONTAINS(game.press(Key::Escape).press(Key::Right).press(Key::Enter).title(), "100.00%");
    CHECK_CONTAINS(game.press(Key::Escape).press(Key::Enter).title(),
                   "100.00%");  // The best is still chosen.
    CHECK_CONTAINS(game.press(Key::Escape).press(Action::Watch).title(), "Replay");
    CHECK_CONTAINS(game.playToScreen("Results").wait(20).screen(), "Next: ");
    game.press(Action::NextSuggestion);
    CHECK_CONTAINS(game.title(), "Playing: Koolkey - ");
    CHECK(game.machine().inputMode == InputMode::Play);
}

TEST("profile: a logged play's results stand before its own map's picture") {
    constexpr std::uint32_t kPlayed = 0xF01020;
    constexpr std::uint32_t kSelected = 0x1020F0;
    const MapSketch played{.title = "Zebra"};
    Rig game;
    for (const auto& [map, color] :
         {std::pair(played, kPlayed), std::pair(MapSketch{.title = "Zulu"}, kSelected)})
        REQUIRE(savePng(test::graphics(), Image({64, 36}, Color::rgb(color)), standardFiles(),
                        game.addMap(map).parent_path() / "bg.png"));
    const auto pictureColor = [&] {
        const Wallpaper& wallpaper = game.game().wallpaper;
        game.waitFor([&] { return wallpaper.ready(); });
        return wallpaper.picture()->row(0)[0] & 0xFFFFFF;
    };
    game.start().type("zebra").press(Key::Enter).playToScreen("Results", edgesFor(played));
    game.waitFor([&] { return game.app().coach.report() && !game.app().coach.report()->plays.empty(); });
    game.press(Key::Enter).press(Key::Escape).type("zulu");
    // The picture waits until the typing has stopped.
    CHECK_EQ(pictureColor(), kPlayed);
    game.wait(300);
    CHECK_EQ(pictureColor(), kSelected);
    awaitCoach(game.press(kProfileKey));
    CHECK_CONTAINS(game.click("History").press(Key::Enter).title(), "Results");
    CHECK_EQ(pictureColor(), kPlayed);
    game.press(Key::Escape, 2);
    CHECK_EQ(pictureColor(), kSelected);
}

TEST("--profile: it studies the plays without a window, and leaves out hidden maps") {
    Rig game;
    addPlaysWithWeakChordjack(game);
    const std::string json = *studiedProfileJson({}, game.environment);
    for (const char* part :
         {R"({"plays": 6, "osu_plays": 0, "plays_without_map": 0,)", R"("jack": null)",
          R"("weakest_pattern": "chordjack")", R"("habit": {"hand": "left", "pattern": "chordjack")",
          R"("purpose": "warm_up")", R"("purpose": "weakness", "title": "Tune)"})
        CHECK_CONTAINS(json, part);
    CHECK(json.find("Tune 5") == std::string::npos);

    const std::string key = json.substr(json.find(R"("map": ")") + 8, 16);
    writeAll(game.dataFile("collections.dat"), encodeCollections({.hidden = {*parseMapKey(key)}}));
    CHECK(studiedProfileJson({}, game.environment)->find(key) == std::string::npos);
    CHECK_CONTAINS(studiedProfileJson({.paths = {"nowhere"}}, game.environment).error().message, "nowhere: ");
}

TEST("next up: where stars are shown, an easier map is offered with its exact stars at its rate") {
    const MapSketch song{.notes = 8, .gapMs = 450};
    Rig game;
    game.startWith(song).app().preferences.settings().showStars = true;
    game.press(Key::Enter).playToScreen("Results", edgesFor(song, 60));
    const std::string offer = game.waitFor([&] { return game.shows("Next: "); }).screen();
    game.press(Action::NextSuggestion).press(Key::Escape).click("Quit").wait(100);
    const auto place = game.app().library.songs()->find(game.app().selection.map());
    REQUIRE(place && place->set->title != song.title);
    const SharedMap map = *place->set->load(*place->map);
    bool shown = false;
    for (int percent = Rate::kSlowest; percent < 100; percent += Rate::kStep) {
        const Rate rate{percent};
        shown |= containsText(
            offer, '|' + formatFixed(starRating(map->chart, rate), 2) + '|' + rateLabel(rate) + "|Next: ");
    }
    CHECK(shown);
}
