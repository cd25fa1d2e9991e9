#include <atomic>
#include <future>

#include "app/rig/rig.h"
#include "sync/drummed_song.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const MapSketch& laggingSong() {
    static const MapSketch map{.title = "A lagging song", .notes = 100, .gapMs = 230};
    return map;
}

std::filesystem::path addLaggingSong(Rig& game) {
    std::filesystem::path map = game.addMap(laggingSong());
    writeAll(map.parent_path() / "song.ogg", drumsFor(laggingSong(), 45));
    writeAll(game.dataFile("settings.txt"), "effects_volume = 0\nmaster_volume = 100\n");
    return map;
}

// How long after its note the next drum hit is handed to the device. The device's queue is the same each
// time.
double heardLag(Rig& game, double rate = 1) {
    const double gap = laggingSong().gapMs / rate;
    game.playUntil((std::floor(std::max(game.songTime(), 0.0) / gap) + 5.6) * gap);
    std::vector<std::int16_t> heard;
    const double from = game.songTime();
    game.machine().onSound = [&](const std::vector<std::int16_t>& more) {
        heard.insert(heard.end(), more.begin(), more.end());
    };
    game.wait(3 * gap).machine().onSound = nullptr;
    const auto loud = [](std::int16_t sample) { return std::abs(sample) > 3000; };
    auto quiet = heard.begin();
    while (std::any_of(quiet, quiet + 2000, loud)) quiet += 100;
    const auto hit = std::find_if(quiet, heard.end(), loud);
    REQUIRE(hit != heard.end());
    return std::remainder(from + msAt(hit - heard.begin()), gap);
}

}  // namespace

TEST("sync: a map's sounds are heard when its notes are due, at any rate, unless that is turned off") {
    Rig game;
    game.sync = true;
    const std::string map = utf8(addLaggingSong(game));
    const double unsynced = heardLag(game.start({map, "--no-sync"}));

    CHECK_CONTAINS(game.press(Key::Escape).screen(), "Sync off");
    CHECK_NEAR(heardLag(game.close().start({map})), unsynced - 45, 2);
    CHECK_CONTAINS(game.press(Key::Escape).screen(), " ms, measured");
    CHECK_NEAR(heardLag(game.close().start({map, "--rate", "0.5"}), 0.5), unsynced - 45, 5);

    game.press(Key::Escape).click("Quit").press(Key::F10).click("Sound").click("Sync maps");
    CHECK_CONTAINS(game.close().start().press(Key::Tab).screen(), "Sync: off");
}

TEST("sync: Enter does not wait for a measurement, and one that ends during the play waits for a retry") {
    Rig game;
    game.sync = true;
    addLaggingSong(game);
    game.start({"--no-sync"});
    game.held = {Priority::Background};
    game.game().preferences.syncsMaps() = true;
    CHECK_CONTAINS(game.type("lagging").press(Key::Tab).screen(), "Sync: +19 ms, default (not measured yet)");
    const double usual = heardLag(game.press(Key::Enter));

    game.held = {};
    game.press(Key::F10);
    game.waitFor([&] { return game.app().syncer.lags().lagOf(mapKeyOf(laggingSong().text())).has_value(); });
    CHECK_NEAR(heardLag(game.press(Key::Escape, 2)), usual, 1);
    CHECK_NEAR(heardLag(game.press(Key::Backquote).playUntil(0)), usual + 19 - 45, 2);
    game.close();
}

TEST("sync: the map that the results offer next is measured before it is played") {
    const MapSketch song;
    Rig game;
    game.sync = true;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song));
    game.waitFor([&] { return game.app().coach.report() && !game.app().coach.report()->plays.empty(); });
    const Suggestions offer = game.wait(100).app().coach.snapshot().suggestions();
    const MapKey next = offer.list.at(offer.next).place.map->key;
    game.waitFor([&] { return game.app().syncer.lags().lagOf(next).has_value(); });
    CHECK_CONTAINS(game.press(Action::NextSuggestion).press(Key::Escape).screen(), " ms, measured");
}

TEST("sync: the player's own offset starts from the lag, then stands alone, and can be dropped") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.sync = true;
    game.startWith(song).press(Key::Tab).waitFor([&] { return game.shows("+19 ms, default (could not"); });
    game.press(Key::Enter).press(Key::Equals).playToScreen("Results", edgesFor(song));
    CHECK_EQ(game.averageError(), "-1.0 ms");
    CHECK_CONTAINS(game.press(Key::Enter).screen(), "Sync: +20 ms, your offset");
    game.press(Key::Enter).playToScreen("Results", edgesFor(song));
    CHECK_EQ(game.averageError(), "-20.0 ms");
    game.press(Key::Backquote).press(Key::Escape).click("Let Koolkey sync it");
    CHECK_CONTAINS(game.screen(), "Sync +19 ms, default");
    game.press(Key::Escape).playToScreen("Results", edgesFor(song));
    CHECK_EQ(game.averageError(), "0.0 ms");
}

TEST("sync: where no music is heard, the player's own offset starts from 0") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.sync = true;
    std::filesystem::remove(game.addMap(song).parent_path() / "song.ogg");
    game.start().type("band").press(Key::Enter).press(Key::Equals);
    CHECK_EQ(game.playToScreen("Results", edgesFor(song)).averageError(), "-1.0 ms");
    CHECK_EQ(game.press(Key::Backquote).playToScreen("Results", edgesFor(song)).averageError(), "-1.0 ms");
}
