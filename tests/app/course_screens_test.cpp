#include "app/rig/rig.h"
#include "app/rig/text_check.h"
#include "chart/map_key.h"
#include "coach/course_record.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const std::array<MapSketch, 4> kCourseSongs{{{.title = "One", .notes = 12, .gapMs = 200},
                                             {.title = "Two", .notes = 12, .gapMs = 180},
                                             {.title = "Three", .notes = 12, .gapMs = 160},
                                             {.title = "Four", .notes = 12, .gapMs = 140}}};

// The first rank has been begun with those songs, which are too short to be chosen for it.
void beginShortRank(const Rig& game) {
    Course course{.rank = 0};
    for (const MapSketch& song : kCourseSongs) {
        game.addMap(song);
        course.maps.push_back({mapKeyOf(song.text()), {}});
    }
    writeAll(game.dataFile("courses.dat"), encodeCourses({.begun = {{0, {1, course}}}}));
}

}  // namespace

TEST("ladder: a rank is passed, stored, and shown in song select and on the profile") {
    Rig game;
    beginShortRank(game);
    CHECK_CONTAINS(game.start().click("Ranks").screen(), "This rank keeps these maps until you pass it.");
    for (const MapSketch& song : kCourseSongs) {
        CHECK_CONTAINS(game.press(Key::Enter).title(), song.title);
        game.playToScreen("Course", edgesFor(song, 20));
    }
    CHECK_CONTAINS(game.screen(), "You earned the rank of Snail, with 80.00%.");
    CHECK_CONTAINS(game.click("Done").screen(), "up to rating 4.0");
    CHECK_CONTAINS(game.click("Snail").screen(), "You passed with 80.00% on ");
    CHECK(!game.shows("Three|"));
    CHECK_EQ(game.close().savedPlays().size(), 4);
    CHECK_CONTAINS(game.start().screen(), "Snail|");
    CHECK_CONTAINS(game.press(Action::Profile).screen(), "You passed this rank on ");
}

TEST("ladder: life carries over, a map cannot be retried, and quitting one ends the attempt") {
    Rig game;
    beginShortRank(game);
    game.start().press(Action::Courses).click("Start").playToScreen("Course");
    CHECK_CONTAINS(game.screen(), "Map 2 of 4|");
    CHECK_CONTAINS(game.screen(), "Life 28%|");
    game.click("Next map").playUntil(700).press(Action::Retry);
    CHECK(game.songTime() >= 700);
    CHECK_CONTAINS(game.playToScreen("Course").screen(), "Your life ran out in map 2.");
    CHECK_CONTAINS(game.click("Try again").title(), "One");
    CHECK(!game.wait(100).press(Key::Escape).shows("Retry"));
    CHECK_CONTAINS(game.click("Quit").click("Keep going").title(), "Paused");
    CHECK_CONTAINS(game.click("Quit").click("Leave").screen(), "You left a map before its end");

    // Its replay fails at the same note, and playing it again starts with full life.
    game.press(Key::Enter)
        .press(Key::Escape)
        .press(Action::Profile)
        .press(Action::PreviousTab)
        .press(Key::Enter);
    game.press(Action::Retry).playToScreen("Results");
    std::vector<std::pair<int, int>> lifeAndNotes;
    for (const Replay& play : game.close().savedPlays())
        lifeAndNotes.emplace_back(play.summary.mods.lifeLost, play.summary.score.judged());
    std::ranges::sort(lifeAndNotes);
    CHECK(lifeAndNotes == std::vector<std::pair<int, int>>{{0, 12}, {0, 12}, {720, 5}});
}

TEST("ladder: no mod but Mirror, and no autoplay, eases a course, and its screens name their rules") {
    Rig game;
    beginShortRank(game);
    game.start({"--autoplay", "--rate", "0.5"}).game().preferences.settings().accuracyRules =
        AccuracyRules::Quaver;
    Mods& mods = game.game().preferences.mods();
    mods.mirror = mods.noHolds = mods.noMines = mods.noScrollChanges = true;
    CHECK_CONTAINS(game.press(Action::Profile).press(Action::PreviousTab).screen(), "by Koolkey rules");
    CHECK_CONTAINS(game.press(Action::Courses).screen(), "by Koolkey rules");
    CHECK_CONTAINS(game.click("Start").playToScreen("Course").screen(), "by Koolkey rules");
    const PlaySummary play = game.close().savedPlays().at(0).summary;
    CHECK(play.mods == Mods{.mirror = true, .seed = play.mods.seed, .lifeGauge = true});
    CHECK_EQ(play.score.count(Verdict::Miss), 12);
}

TEST("ladder: a map that is edited during a course is refused, and the next attempt has another") {
    Rig game;
    beginShortRank(game);
    game.start().press(Action::Courses).click("Start").playToScreen("Course", edgesFor(kCourseSongs[0]));
    game.addMap({.title = "Two", .notes = 2});
    CHECK_CONTAINS(game.click("Next map").wait(100).screen(), "Map 2 of 4|");
    CHECK(!game.warnings().empty());
    game.press(Key::Escape).press(Key::Down).press(Key::Enter).wait(100);
    CHECK(game.title() == "Ranks" && game.shows("Three|") && !game.shows("Two|"));
    CHECK_CONTAINS(game.click("Start").title(), "Playing");
}

TEST("ladder: a rank keeps the maps that it was started with, even if they are hidden") {
    Rig game;
    const Course first =
        game.start().press(Action::Courses).press(Key::Up, 4).app().coach.snapshot().courseOf(4).value();
    game.press(Key::Enter).close();
    writeAll(game.dataFile("collections.dat"), encodeCollections({.hidden = {first.maps[0].map}}));
    CHECK(game.start().app().coach.snapshot().courseOf(4) == first);
    std::filesystem::remove(game.close().dataFile("courses.dat"));
    CHECK(game.start().app().coach.snapshot().courseOf(4) != first);
}

TEST("course: a collection is played the easiest first, and its pass outlasts a closed window") {
    Rig game;
    Collections collections;
    collections.own[1].name = "Evening";
    for (const std::size_t song : {3, 0}) {
        game.addMap(kCourseSongs[song]);
        collections.own[1].maps.insert(mapKeyOf(kCourseSongs[song].text()));
    }
    writeAll(game.dataFile("collections.dat"), encodeCollections(collections));
    const auto open = [&]() -> Rig& {
        return game.start().press(Action::Show).click("Play as a course").click("Evening");
    };
    CHECK_CONTAINS(open().screen(), "Map 1 of 2|");
    game.press(Key::Enter).playToScreen("Course", edgesFor(kCourseSongs[0]));
    CHECK_CONTAINS(game.press(Key::Escape).screen(), "Leave the course?");
    game.click("Keep going").press(Key::Enter).playUntil(1800, edgesFor(kCourseSongs[3])).close();
    CHECK_CONTAINS(open().screen(), "You passed with 100.00% on ");
}

TEST("languages: the profile, the ladder and a course fit with longer words") {
    Rig game;
    beginShortRank(game);
    game.windowSize = {800, 600};
    speak(game);
    const auto flaws = [&] { return flawsOfScreen(game, textRulesOf(game)); };
    game.start().press(Action::Profile);
    CHECK_EQ(flaws(), "");
    game.press(Action::Courses);
    for (const MapSketch& song : kCourseSongs) {
        CHECK_EQ(flaws(), "");
        game.press(Key::Enter).playToScreen(tr("course.title"), edgesFor(song));
    }
    CHECK_EQ(flaws(), "");
    game.press(Key::Enter).press(Key::Escape);
    for (int page = 0; page < 3; ++page) {
        CHECK_EQ(flaws(), "");
        game.press(Key::Tab);
    }
}

TEST("ladder: a key that comes before the coach's choice acts on that, as it does on the profile") {
    Rig game;
    const auto pressBeforeJobs = [&](std::initializer_list<Chord> keys) {
        game.held = {Priority::Interactive};
        for (const Chord key : keys) game.press(key);
        game.held.clear();
        return game.wait(100).title();
    };
    game.start().press(Action::Courses);
    CHECK_CONTAINS(pressBeforeJobs({{Key::Up}, {Key::Up}, {Key::Enter}}), "Playing");
    CHECK(game.app().coach.courseRecord().begun.size() == 1 &&
          game.app().coach.courseRecord().begun.contains(2));
    game.close().start().wait(100);
    CHECK_CONTAINS(pressBeforeJobs({infoOf(Action::Profile).standard, {Key::Enter}}), "[Easy]");
}
