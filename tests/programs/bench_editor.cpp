// bench_editor: what the editor's frames cost at 1920x1080, on a map of 20,000 notes with 500 s of music. It
// runs the real screen on the tests' rig, and prints one line of JSON before the rig's own.
#include <cstdio>
#include <ctime>

#include "app/rig/rig.h"
#include "base/json.h"
#include "sync/drummed_song.h"

using namespace koolkey;

namespace {

// It adds the mean. `prepare` is not timed.
void addEditorTimes(JsonWriter& json, const std::string& name, int rounds,
                    const std::function<void()>& prepare, const std::function<void()>& work) {
    std::clock_t total = 0;
    for (int round = 0; round < rounds; ++round) {
        prepare();
        const std::clock_t start = std::clock();
        work();
        total += std::clock() - start;
    }
    json.field(name + "_ms", 1000.0 * static_cast<double>(total) / CLOCKS_PER_SEC / rounds);
}

}  // namespace

TEST("the editor's speed") {
    test::Rig game;
    game.windowSize = {1920, 1080};
    const std::filesystem::path map = game.addMap({.notes = 20'000, .gapMs = 25, .holdEvery = 5, .bpm = 150});
    test::writeAll(map.parent_path() / "song.ogg", test::drumsFor({.notes = 5000, .gapMs = 100}, 19));
    game.start({utf8(map), "--edit"}).press(Key::PageUp, 150);
    REQUIRE(game.shows("20,000 notes") && game.shows("FROM THE MUSIC"));

    JsonWriter json;
    json.beginObject();
    // The rating, the problems and the draft are other threads' work.
    game.held = {Priority::Interactive, Priority::Save};
    addEditorTimes(json, "scroll", 100, [] {}, [&] { game.turnWheel(-1); });
    addEditorTimes(
        json, "edit", 100, [&] { game.turnWheel(-1).hold(Key::Digit1); }, [&] { game.release(Key::Digit1); });
    game.press(Key::Space);
    addEditorTimes(json, "playing", 100, [] {}, [&] { game.wait(1); });
    game.press(Key::Space).held = {Priority::Save};
    // It lasts until the new rating and problems are shown too.
    addEditorTimes(
        json, "fill", 10, [&] { game.release(Key::F).press(Key::PageUp); },
        [&] { game.hold(Key::F).release(Key::F); });
    REQUIRE(game.shows("Take 1 has"));
    game.held.clear();
    std::puts(json.endObject().text().c_str());
}
