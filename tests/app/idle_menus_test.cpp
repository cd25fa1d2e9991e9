#include "app/rig/select_steps.h"

namespace koolkey::test {
namespace {

TEST("select: a key that never comes up does not keep the menu redrawing") {
    Rig game;
    game.startWith({}).hold(Key::Backquote).wait(5000);
    const Image blank(game.windowSize, kWhite);
    game.machine().presented = blank;
    CHECK(game.wait(1000).machine().presented == blank);
    CHECK(game.release(Key::Backquote).machine().presented != blank);
}

TEST("select: frames go on while Explorer has not answered") {
    Rig game;
    game.startWith({}).press(kMenuChord);
    game.held = {Priority::Interactive};
    CHECK(game.click("Show in Explorer").type("x").shows("|x|"));
    CHECK(game.machine().shownInExplorer.empty());
    game.held.clear();
    CHECK(!game.wait(1).machine().shownInExplorer.empty());
}

}  // namespace
}  // namespace koolkey::test
