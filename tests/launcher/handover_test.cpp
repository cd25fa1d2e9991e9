#include <atomic>
#include <thread>

#include "app/rig/rig.h"
#include "launcher/commands.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr DWORD kEndlessPatienceMs = 60'000;

std::string setArchive(Rig& game, const MapSketch& map) {
    const std::filesystem::path file = game.scratch / (map.title + ".osz");
    writeAll(file, zipOf({{"map.osu", map.text()}, {"song.ogg", ""}}));
    return utf8(file);
}

Rig& useRealInbox(Rig& game) {
    game.machine().inbox = [inbox = std::make_shared<Inbox>(game.environment.data.root())] {
        return inbox->take();
    };
    return game;
}

// Starts a copy for each list of paths, all at once, while the game runs. Returns how many handed theirs
// over.
int launchBeside(Rig& game, const std::vector<std::vector<std::string>>& launches,
                 DWORD patienceMs = kEndlessPatienceMs) {
    std::atomic<int> handed = 0;
    std::atomic<std::size_t> ended = 0;
    std::vector<std::jthread> copies;
    copies.reserve(launches.size());
    for (const std::vector<std::string>& paths : launches) {
        copies.emplace_back([&] {
            Inbox inbox(game.environment.data.root() / "..\\DATA");
            handed += handOverArchives({.paths = paths}, inbox, patienceMs) ? 1 : 0;
            ++ended;
        });
    }
    game.waitFor([&] { return ended == launches.size(); });
    return handed;
}

}  // namespace

TEST("handover: archives opened at once all reach the running game, by relative paths too") {
    Rig game;
    useRealInbox(game.start());
    const std::string first = setArchive(game, {.title = "First"});
    const std::string second = setArchive(game, {.title = "Second"});
    setArchive(game, {.title = "Third"});
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(game.scratch.path());
    CHECK_EQ(launchBeside(game, {{first}, {second, "Third.osz"}, {first}}), 3);
    std::filesystem::current_path(before);
    for (const char* title : {"First", "Second", "Third"}) {
        game.waitFor([&] {
            return game.app().library.songs()->find(mapKeyOf(MapSketch{.title = title}.text())).has_value();
        });
    }
    CHECK_EQ(game.machine().timesBroughtToFront, 3);
}

TEST("handover: a song is handed over as an archive is") {
    Rig game;
    useRealInbox(game.start());
    writeAll(game.scratch / "Song.wav", "");
    CHECK_EQ(launchBeside(game, {{utf8(game.scratch / "Song.wav")}}), 1);
}

TEST("handover: a play, even paused, hears nothing of it until it is left") {
    Rig game;
    useRealInbox(game.startWith({})).press(Key::Enter);
    const std::string skinBefore = game.game().preferences.settings().skin;
    writeAll(game.scratch / "Neon.osk", zipOf({{"skin.ini", "[General]\nName: Neon\n"}}));
    CHECK_EQ(launchBeside(game, {{utf8(game.scratch / "Neon.osk")}}), 1);
    game.loseFocus();
    CHECK_EQ(launchBeside(game, {{setArchive(game, {.title = "Later"})}}), 1);
    game.waitFor(
        [&] { return filesBelow(game.environment.data.songs()).find("Later") != std::string::npos; });
    game.regainFocus().wait(200);
    CHECK(!game.game().notices.shown() && !game.shows("Importing"));
    CHECK_EQ(game.game().preferences.settings().skin, skinBefore);
    game.click("Quit").waitFor([&] { return game.shows("Imported 2 archives."); });
    CHECK_CONTAINS(game.game().preferences.settings().skin, "Neon");
    CHECK_EQ(game.machine().timesBroughtToFront, 0);
}

TEST("handover: a copy starts as before if nobody takes its archives, or it has more to do") {
    Rig game;
    const std::string archive = setArchive(game, {.title = "Mine"});
    const std::string map = utf8(game.addMap({}));
    const auto launchAlone = [&](const std::filesystem::path& data, DWORD patienceMs) {
        Inbox inbox(data);
        return handOverArchives({.paths = {archive}}, inbox, patienceMs);
    };
    useRealInbox(game.start());
    CHECK(!launchAlone(game.scratch / "other data", kEndlessPatienceMs));
    CHECK_EQ(launchBeside(game, {{}, {map}, {archive, map}}), 0);
    // Without frames, the game is as good as hung. It must not take the archive once it recovers.
    CHECK(!launchAlone(game.environment.data.root(), 20));
    CHECK_EQ(game.wait(200).machine().timesBroughtToFront, 0);
    CHECK(!launchAlone(game.close().environment.data.root(), 20));

    useRealInbox(game.start({map, "--result", utf8(game.scratch / "result.json")}));
    CHECK_EQ(launchBeside(game, {{archive}}, 150), 0);
}

TEST("import: a set without a 4-key map is a warning, and no success") {
    Rig game;
    game.start().drop(pathFromUtf8(setArchive(game, {.title = "Seven", .keys = 7})));
    game.waitFor([&] { return game.game().notices.shown() != nullptr; });
    CHECK(game.game().notices.shown()->warning);
    CHECK_CONTAINS(game.game().notices.shown()->text, "Seven.osz: The archive holds no 4-key map");
}
