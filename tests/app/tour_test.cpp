#include "app/rig/tour.h"

#include "app/rig/installed_osu.h"
#include "app/router.h"

namespace koolkey::test {
namespace {

const MapSketch kTourSong{
    .title = "Zephyr", .version = "Quartz", .artist = "Xylo", .notes = 120, .gapMs = 80, .holdEvery = 9};

// The left hand is late, and one stretch is missed.
std::vector<LaneEdge> flawedTourEdges() {
    std::vector<LaneEdge> edges = without(edgesFor(kTourSong, 12), {4000, 4600});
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
    playOut(tour);
    tour.stop("lesson-done");
}

TEST("tour: the settings, and what they open") {
    Tour tour;
    tour.addMap({.title = "Wide", .keys = 7});
    installOsu(tour, {kTourSong.text()}, {});
    tour.start().press(Action::Settings);
    for (const char* page : {"playfield", "look", "sound", "keys", "display", "songs"})
        tour.stopAtEachRow(std::string("settings-") + page).press(Action::NextTab);
    Router& router = tour.press(Action::Back).game().router;
    tour.visit(router.calibration(), "calibration").visit(router.keyboardCheck(), "keyboard-check");
    tour.visit(router.skippedFiles(tour.app().library.songs()->skipped().at(0)), "skipped");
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

TEST("tour: the results' figures and the scores") {
    Tour tour;
    tour.startWith(kTourSong);
    tour.visit(Action::Scores, "scores-none");
    for (const Action start : {Action::Confirm, Action::Retry}) {
        tour.press(start);
        playOut(tour, flawedTourEdges());
    }
    for (const char* page : {"results-2", "results-3", "results-4", "results-5"}) {
        tour.press(Action::NextTab);
        tour.stop(page);
    }
    tour.visit(Action::Compare, "compare").visit(Action::AllKeys, "results-keys").press(Action::Back);
    tour.visit(Action::Scores, "scores");
}

TEST("tour: the editor") {
    Tour tour;
    tour.startWith(kTourSong).press(Action::Edit).wait(200);
    tour.stop("editor").visit(Action::AllKeys, "editor-keys").visit(Action::Timing, "editor-timing");
    tour.visit(Action::SongDetails, "editor-details").visit(Action::Problems, "editor-problems");
    tour.visit(Action::FillOptions, "editor-fill").press(Action::SelectAll).press(Action::MirrorNotes);
    tour.stop("editor-changed").visit(Action::Back, "editor-unsaved");
}

}  // namespace koolkey::test
