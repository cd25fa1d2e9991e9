#include <condition_variable>

#include "app/rig/select_steps.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("threads: a player types, plays and imports while everything else runs") {
    Rig game;
    game.environment.manualJobs = false;
    for (int set = 0; set < 30; ++set) {
        const MapSketch map{.title = "Song " + std::to_string(set), .notes = 4};
        game.addMap(map);
        savePlayOf(game, map, set, 15);
    }
    writeAll(game.scratch / "New.osz", zipOf({{"map.osu", MapSketch{.title = "New"}.text()}}));
    game.start({utf8(game.scratch / "New.osz")});
    while (!game.app().library.songs()->find(mapKeyOf(MapSketch{.title = "New"}.text())))
        game.type("s").press(Key::Down).press(Key::Escape).loseFocus().regainFocus();
    game.waitFor([&] { return !game.app().coach.working(); }).type("song 29").press(Key::Enter).waitFor([&] {
        return !game.title().empty();
    });
    CHECK_CONTAINS(game.title(), "Song 29");
    game.playToScreen("Results").waitFor([&] { return game.app().coach.report()->plays.size() == 31; });
    game.close().waitFor([&] { return !game.running(); });
    CHECK_EQ(game.savedPlays().size(), 31);
}

TEST("threads: the game ends while every read is blocked") {
    std::mutex mutex;
    std::condition_variable changed;
    bool blocked = false;
    int stuck = 0;
    const auto stuckNow = [&] {
        const std::scoped_lock lock(mutex);
        return stuck;
    };
    Rig game;
    game.environment.manualJobs = false;
    game.files.before = [&, frames = std::this_thread::get_id()](FileOp, const std::filesystem::path&) {
        std::unique_lock lock(mutex);
        if (!blocked || std::this_thread::get_id() == frames) return Status();
        ++stuck;
        changed.wait(lock, [&] { return !blocked; });
        --stuck;
        return Status(Error{Message::verbatim("The network path was not found.")});
    };
    game.addMap({});
    // A buffer that tunes itself meanwhile would be a setting to save, and quitting would ask about that.
    writeAll(game.dataFile("settings.txt"), "version = 2\nbuffer_ms = 80\n");
    game.start().waitFor([&] { return !game.app().coach.working(); });
    game.type("band").wait(4000).waitFor([&] { return game.app().saver.allSaved(); });
    std::unique_lock lock(mutex);
    blocked = true;
    lock.unlock();
    game.app().sources.rescan();
    game.loseFocus().regainFocus().drop(game.scratch / "New.osz").letTimePassUntil([&] {
        return stuckNow() >= 4;
    });

    CHECK(!game.close().running() && stuckNow() >= 4);
    lock.lock();
    blocked = false;
    changed.notify_all();
    lock.unlock();
    game.app().jobs.drain();
}
