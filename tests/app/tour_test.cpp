#include "app/rig/tour.h"

#include "app/rig/installed_osu.h"
#include "app/rig/weak_player.h"
#include "app/router.h"
#include "app/stage/stage.h"
#include "app/widgets/pattern_art.h"
#include "chart/map_key.h"
#include "coach/course_record.h"
#include "workshop/made_songs.h"

namespace koolkey::test {
namespace {

const MapSketch kTourSong{
    .title = "Zephyr", .version = "Quartz", .artist = "Xylo", .notes = 120, .gapMs = 80, .holdEvery = 9};

// The left hand is late, and one stretch is missed.
std::vector<LaneEdge> flawedTourEdges() {
    std::vector<LaneEdge> edges = without(edgesFor(kTourSong), {4000, 4600});
    for (LaneEdge& edge : edges) edge.time += edge.lane < 2 ? 25 : 0;
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

// Plays on, quickly, until another screen is on top.
void playOut(Tour& tour, const std::vector<LaneEdge>& edges = {}) {
    tour.hurry().playUntil(600'000, edges);
}

}  // namespace

TEST("tour: the welcome and the lesson") {
    Tour tour;
    tour.environment.welcomes = true;
    installOsu(tour, {}, {});
    tour.start();
    tour.stopAtEachRow("welcome").visit(Action::Confirm, "languages");
    tour.press(Key::Up, 9).press(Action::Confirm);
    tour.stop("lesson").loseFocus();
    tour.stop("lesson-paused").regainFocus().press(Action::Confirm);
    for (int seconds = 10; seconds <= 50; seconds += 10) {
        tour.hurry().wait(10'000);
        tour.stop("lesson-" + std::to_string(seconds));
    }
    tour.hurry().playUntilShown(tr("lesson.holds"));
    tour.stop("lesson-holds");
    playOut(tour);
    tour.stop("lesson-done");
}

TEST("tour: song select and its menus") {
    Tour tour;
    tour.addMap({.title = "Wide", .keys = 7});
    tour.startWith(kTourSong);
    tour.stop("select").press(Action::NextTab);
    tour.stop("select-details").visit(Action::AllKeys, "select-keys").visit(Action::Options, "options");
    tour.visit(Action::Group, "group").visit(Action::Sort, "sort").visit(Action::Show, "filter");
    for (const std::string key : {"shown.by_pattern", "shown.by_difficulty", "collections.manage"}) {
        tour.press(Action::Show).click(tr(key));
        tour.stop(key).press(Action::Back);
    }
    tour.visit(Action::Scores, "scores-none").visit(Action::Profile, "profile-new");
    tour.press(Action::Mods);
    tour.stopAtEachRow("mods").press(Action::Back).type("x=1");
    tour.stop("select-not-found").press(Action::Back).press(Action::Back);
    tour.stop("select-quit");
}

TEST("tour: a song that has no maps yet") {
    Tour tour;
    writeAll(tour.scratch / "Music/Xylo - Zephyr.wav", drumsFor({.notes = 39, .gapMs = 500}, 0));
    tour.ownWords = {"Beginner", "Easy", "Normal", "Hard", "Expert"};
    tour.start({utf8(tour.scratch / "Music")}).held = {Priority::Background};
    tour.press(Key::End);
    tour.stop("unmade").visit(Action::Options, "unmade-options").visit(Action::Confirm, "unmade-waiting");
    tour.held = {};
    tour.wait(300);
    tour.stop("draft").visit(Action::Options, "draft-options");
    for (const std::string key : {"remake.again", "remake.edit"}) {
        tour.press(Action::Options).click(tr(key));
        tour.stop(key).press(Action::Back);
    }
}

TEST("tour: a map that is opened as a file") {
    Tour tour;
    const std::filesystem::path file = tour.addMap(kTourSong);
    tour.sync = true;
    tour.start().held = {Priority::Background};
    tour.drop(file);
    tour.stop("opening");
    CHECK_CONTAINS(tour.screen(), tr("open.syncing"));
}

TEST("tour: the settings, and what they open") {
    Tour tour;
    tour.addMap({.title = "Wide", .keys = 7});
    installOsu(tour, {kTourSong.text()}, {});
    tour.start().press(Action::Settings);
    for (const char* page : {"playfield", "look", "sound", "keys", "display", "songs"})
        tour.stopAtEachRow(std::string("settings-") + page).press(Action::NextTab);
    tour.press(Action::PreviousTab).press(Action::PreviousTab).press(Action::PreviousTab);
    tour.visit(Action::Confirm, "key-prompt");
    Router& router = tour.press(Action::Back).game().router;
    tour.visit(router.calibration(), "calibration").visit(router.keyboardCheck(), "keyboard-check");
    tour.visit(router.skippedFiles(tour.app().library.songs()->skipped().at(0)), "skipped");
    tour.visit(router.layout(starterMap(tour.environment.embedded)), "layout");
    tour.visit(router.unsaved(), "unsaved");
}

TEST("tour: the PC check") {
    Tour tour;
    tour.start().game().screens.push(tour.game().router.pcCheck());
    tour.wait(200).press(Action::Back);
    tour.stop("pc-check-paused").press(Action::Confirm);
    playOut(tour);
    tour.stop("pc-check-done");
}

TEST("tour: a play, its results, its replay and practice") {
    Tour tour;
    tour.startWith(kTourSong).press(Action::Confirm).playUntil(500).press(Action::Back);
    tour.stop("paused").press(Action::Retry);
    playOut(tour, flawedTourEdges());
    tour.stop("results-first").press(Action::Retry);
    playOut(tour, flawedTourEdges());
    for (const char* page : {"results", "results-2", "results-3", "results-4", "results-5"})
        tour.stop(page).press(Action::NextTab);
    tour.visit(Action::Save, "replay-name")
        .visit(Action::Compare, "compare")
        .visit(Action::AllKeys, "results-keys")
        .visit(Action::Watch, "replay");
    tour.press(Action::Drill).wait(400);
    tour.stop("drill");
    while (!tour.title().empty()) tour.press(Action::Back);
    tour.stop("select-played").visit(Action::Scores, "scores").press(Action::Practice);
    tour.stop("practice").press(Action::Confirm).wait(400);
    tour.stop("practising");
}

TEST("tour: each kind of advice, and the rules of another game") {
    const MapSketch song{.title = "Zephyr", .notes = 48, .gapMs = 125};
    Tour tour;
    tour.startWith(song).press(Action::Confirm);
    playOut(tour, edgesFor(song, 54));
    tour.stop("advice-offset").press(Action::Advice);
    tour.stop("advice-offset-set").press(Action::Retry);
    playOut(tour, edgesFor(song, 54));
    tour.stop("advice-harder").game().preferences.settings().accuracyRules = AccuracyRules::Etterna;
    tour.press(Action::Retry);
    playOut(tour, edgesFor(song));
    tour.stop("results-etterna").press(Action::Retry);
    playOut(tour);
    tour.stop("advice-easier").press(Action::Back).wait(100);
    tour.stop("select-etterna").visit(Action::Scores, "scores-etterna").visit(Action::Autoplay, "autoplay");
}

TEST("tour: the practice of a map with every pattern") {
    Dice dice(3);
    ChartWriter writer(dice);
    for (const Pattern pattern : kPatterns) writer.add(pattern, 8, 8);
    Tour tour;
    writeAll(tour.environment.data.songs() / "Zephyr/song.ogg", "music");
    writeAll(tour.environment.data.songs() / "Zephyr/map.osu", madeUpMapOf(writer, "Zephyr").text);
    tour.start().press(Key::End).press(Action::NextTab).wait(300);
    tour.stop("select-patterns").press(Action::Practice).press(Action::Down);
    tour.stop("practice-patterns");
}

TEST("tour: a course") {
    const MapSketch song{.title = "Zephyr", .notes = 6, .gapMs = 200};
    const Course course{.rank = 0, .maps = {4, {mapKeyOf(song.text()), {}}}};
    Tour tour;
    writeAll(tour.dataFile("courses.dat"), encodeCourses({.begun = {{0, {1, course}}}}));
    tour.startWith(song).press(Action::Courses);
    tour.stop("ladder-begun").press(Action::Confirm);
    playOut(tour, edgesFor(song));
    tour.stop("course").press(Action::Back);
    tour.stop("course-leave").press(Action::Back);
    for (int map = 1; map < 4; ++map) {
        tour.press(Action::Confirm);
        playOut(tour, edgesFor(song));
    }
    tour.stop("course-passed");
}

TEST("tour: the profile") {
    Tour tour;
    addPlaysWithWeakChordjack(tour, true);
    tour.start().waitFor([&] { return tour.app().coach.report() && !tour.app().coach.working(); });
    tour.stop("select-coached").visit(tour.game().router.ladder(), "ladder").press(Action::Profile);
    for (const char* page : {"profile", "profile-2", "profile-3"}) tour.stop(page).press(Action::NextTab);
    tour.press(Action::PreviousTab).press(Action::Confirm).wait(100);
    CHECK_CONTAINS(tour.stop("advice-pattern").screen(), patternMeaning(Pattern::Chordjack));
    tour.press(Action::NextTab).press(Action::NextTab);
    tour.stop("results-patterns");
}

TEST("tour: the editor") {
    Tour tour;
    tour.startWith(kTourSong).press(Action::Edit).wait(200);
    tour.stop("editor").visit(Action::AllKeys, "editor-keys").visit(Action::Timing, "editor-timing");
    tour.visit(Action::SongDetails, "editor-details").visit(Action::Problems, "editor-problems");
    tour.visit(Action::FillOptions, "editor-fill").press(Action::SelectAll).press(Action::MirrorNotes);
    tour.stop("editor-changed").press(Action::Back);
    tour.visit(Action::Back, "editor-unsaved");
}

TEST("tour: making maps") {
    Tour tour;
    writeAll(tour.scratch / "Xylo - Zephyr.wav", drumSong(12));
    tour.ownWords = {"Xylo - Zephyr"};
    tour.start().held = {Priority::Interactive, Priority::Background};
    tour.drop(tour.scratch / "Xylo - Zephyr.wav");
    while (tour.title().empty() && tour.app().jobs.runNext(Priority::Interactive)) tour.wait(1);
    tour.stop("making").held = {};
    tour.waitFor([&] { return tour.title().empty(); });
    tour.stop("made");
}

}  // namespace koolkey::test
