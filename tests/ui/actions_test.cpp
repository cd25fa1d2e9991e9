#include "ui/actions.h"

#include <set>

#include <algorithm>
#include "support/harness.h"

using namespace koolkey;

TEST("each action has its own row and name, and the standard keys do not clash") {
    std::set<std::string_view> names;
    for (int index = 0; index <= static_cast<int>(Action::Remove); ++index) {
        const auto action = static_cast<Action>(index);
        CHECK_EQ(infoOf(action).action, action);
        CHECK(names.insert(infoOf(action).name).second);
        CHECK(clashesOf(action, {}).empty());
    }
    CHECK(laneKeys({}) == PerLane<Key>{Key::A, Key::S, Key::L, Key::Semicolon});
}

TEST("a lane takes its key without modifiers, and a standard key is not stored") {
    KeyMap keyMap;
    rebind(Action::Lane2, {.key = Key::D, .ctrl = true}, keyMap);
    CHECK(chordOf(Action::Lane2, keyMap) == Chord{Key::D});
    rebind(Action::Lane2, {Key::S}, keyMap);
    CHECK(keyMap.empty());
}

TEST("keys clash only where both actions are at work") {
    KeyMap keyMap;
    rebind(Action::Lane1, {Key::F1}, keyMap);
    CHECK(clashesOf(Action::Lane1, keyMap).empty());
    rebind(Action::Lane1, {Key::Space}, keyMap);
    CHECK(clashesOf(Action::Lane1, keyMap) == std::vector{Action::Skip});
    CHECK(clashesOf(Action::Skip, keyMap) == std::vector{Action::Lane1});
    rebind(Action::Retry, {.key = Key::S, .ctrl = true}, keyMap);
    CHECK(clashesOf(Action::Retry, keyMap) == std::vector{Action::Lane2});
}

TEST("the settings file cannot take away the keys that move through menus") {
    KeyMap keyMap;
    keyMap["back"] = {Key::A};
    CHECK(chordOf(Action::Back, keyMap) == Chord{Key::Escape});
}

TEST("actions: a standard key means one thing throughout, and gives way to a key that the player chose") {
    for (const ActionInfo& info : actionTable()) {
        if (info.label.empty()) continue;
        const auto sharesIt = [&](const ActionInfo& other) {
            return !other.label.empty() && other.standard == info.standard;
        };
        CHECK_EQ(std::ranges::count_if(actionTable(), sharesIt), 1);
    }
    const Chord sortKey = infoOf(Action::Sort).standard;
    KeyMap keyMap{{"random", sortKey}};
    CHECK(chordOf(Action::Random, keyMap) == sortKey && chordOf(Action::Sort, keyMap) == Chord{});
    CHECK(clashesOf(Action::Random, keyMap).empty());
    keyMap.clear();
    CHECK(chordOf(Action::Sort, keyMap) == sortKey);
}
