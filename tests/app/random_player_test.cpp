#include "app/rig/rig.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

void doSomethingAtRandom(Rig& game, std::mt19937& random) {
    const auto below = [&random](std::size_t limit) { return static_cast<int>(random() % limit); };
    const auto somewhere = [&] { return Point{below(game.windowSize.width), below(game.windowSize.height)}; };
    const auto actions = actionTable();
    switch (below(20)) {
        case 0: game.wait(below(3000)); break;
        case 1: game.turnWheel(below(9) - 4); break;
        case 2: game.type(below(2) == 0 ? "\b\b" : "o"); break;
        case 3: game.drag(somewhere(), somewhere()); break;
        case 4: game.loseFocus().regainFocus(); break;
        case 5:
            game.hold(actions[below(actions.size())].standard.key).wait(400).loseFocus().regainFocus();
            break;
        case 6: game.machine().output.connected = below(3) != 0; break;
        case 7:
        case 8: game.press(Key::Enter); break;
        case 9:
        case 10:
        case 11: game.clickAt(somewhere(), below(4) == 0 ? Key::MouseRight : Key::MouseLeft); break;
        default: game.press(actions[below(actions.size())].standard);
    }
}

std::string screenNameOf(const Rig& game) {
    return game.title().substr(0, game.title().find(':'));
}

// With nothing but what every screen offers: Esc, or the way out in the pause menu or in a question.
bool findsWayHome(Rig& game) {
    for (int tries = 0; tries < 12 && !game.title().empty(); ++tries) {
        if (game.shows("keep them for later")) {
            game.click("keep them for later");
        } else if (game.shows("Leave the course?")) {
            game.click("Leave");
        } else {
            game.title().starts_with("Paused") ? game.click("Quit") : game.press(Key::Escape);
        }
    }
    return game.title().empty();
}

}  // namespace

TEST("random player: no keys or clicks crash the game or lead where there is no way out") {
    std::set<std::string> visited;
    for (unsigned seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        Rig game;
        game.windowSize = {400, 260};
        const std::filesystem::path map = game.addMap({.title = "A song", .notes = 6, .holdEvery = 3});
        for (int step = 1; step <= 600; ++step) {
            if (!game.running()) game.start();
            doSomethingAtRandom(game, random);
            visited.insert(screenNameOf(game));
            if (step % 20 != 0 || !game.running()) continue;
            REQUIRE(findsWayHome(game));
            // Left alone, it seldom sits through a song.
            if (step % 100 == 0) game.drop(map).wait(6000);
            // Nor does it often hit on one key among a hundred.
            constexpr std::array kDoors{Action::Scores,   Action::Practice, Action::Calibrate,
                                        Action::Settings, Action::Edit,     Action::Profile};
            if (step % 100 == 40) visited.insert(screenNameOf(game.press(kDoors[step / 100])));
        }
    }
    for (const char* screen :
         {"Playing", "Paused", "Results", "Settings", "Scores", "Practice", "Calibration"}) {
        if (!visited.contains(screen)) fail(__FILE__, __LINE__, std::string("It never reached ") + screen);
    }
}
