#include "input/key_manager.h"

#include <set>

#include "support/harness.h"
#include "win32/clock.h"
#include "win32/key_layout.h"
#include "win32/key_sampler.h"

namespace koolkey::test {
namespace {

constexpr PerLane<Key> kTestLanes{Key::A, Key::S, Key::L, Key::Semicolon};

// A keyboard as Windows shows it: a state that can be asked for, and a message for each press.
struct KeyRig {
    KeyRig() { sampler.setFocused(true); }

    static int virtualKey(Key key) { return virtualKeyOf(key, GetKeyboardLayout(0)); }
    void sendMessage(Key key, int flags = 0) {
        sampler.noteKeyDown(virtualKey(key), MAKELPARAM(1, static_cast<int>(key) | flags));
    }
    void pressUnannounced(Key key) {
        down.insert(virtualKey(key));
        sampler.sample();
    }
    void press(Key key) {
        down.insert(virtualKey(key));
        sendMessage(key);
        sampler.sample();
    }
    void release(Key key) {
        down.erase(virtualKey(key));
        sampler.sample();
    }
    KeyState nextFrame(Key key) {
        keys.update();
        return keys.states().state(key);
    }

    std::set<int> down;
    bool inFront = true;
    std::vector<int> sounded;
    KeySampler sampler{[this](int lane) { sounded.push_back(lane); },
                       {[this](int key) { return down.contains(key); }, [this] { return inFront; }}};
    KeyManager keys{sampler};
};

TEST("keys: a key is TAP, HOLD, AWAY and NONE, for a whole frame each") {
    KeyRig rig;
    rig.press(Key::Space);
    CHECK_EQ(rig.nextFrame(Key::Space), KeyState::TAP);
    rig.sendMessage(Key::Space, KF_REPEAT);
    CHECK_EQ(rig.nextFrame(Key::Space), KeyState::HOLD);
    CHECK(rig.keys.edges().empty());
    rig.release(Key::Space);
    CHECK_EQ(rig.keys.states().state(Key::Space), KeyState::HOLD);
    CHECK_EQ(rig.nextFrame(Key::Space), KeyState::AWAY);
    CHECK_EQ(rig.nextFrame(Key::Space), KeyState::NONE);
}

TEST("keys: a tap inside one frame is TAP, then AWAY, and its edges keep their own times") {
    KeyRig rig;
    const Instant start = now();
    rig.press(Key::A);
    const Instant between = now();
    rig.release(Key::A);
    const Instant end = now();
    Sleep(2);
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::TAP);
    const auto edges = rig.keys.edges();
    REQUIRE(edges.size() == 2);
    CHECK(edges[0].down && edges[0].sampledAt >= start && edges[0].sampledAt <= between);
    CHECK(!edges[1].down && edges[1].sampledAt >= between && edges[1].sampledAt <= end);
    CHECK(rig.keys.sampledUntil() >= edges[1].sampledAt && rig.keys.sampledUntil() <= end);
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::AWAY);
}

TEST("keys: a tap or click that is over before any sample still counts") {
    KeyRig rig;
    rig.sendMessage(Key::A);
    rig.sampler.noteButtonDown(Key::MouseLeft);
    rig.sampler.sample();
    for (const KeyState state : {KeyState::TAP, KeyState::AWAY, KeyState::NONE}) {
        CHECK_EQ(rig.nextFrame(Key::A), state);
        CHECK_EQ(rig.keys.states().state(Key::MouseLeft), state);
    }
}

TEST("keys: Hangul and Hanja, which never come up, are neither Alt nor Ctrl") {
    KeyRig rig;
    rig.sampler.watchLanes({Key::A, Key::S, Key::RightAlt, Key::RightCtrl});
    for (const auto& [virtualKey, scanCode] : {std::pair{VK_HANGUL, 0x38}, std::pair{VK_HANJA, 0x1D}}) {
        rig.down.insert(virtualKey);
        rig.sampler.noteKeyDown(virtualKey, MAKELPARAM(1, scanCode | KF_EXTENDED));
    }
    rig.press(Key::Enter);
    CHECK_EQ(rig.nextFrame(Key::Enter), KeyState::TAP);
    CHECK(rig.keys.states().pressedAs(Key::Enter) == Chord{Key::Enter});
    CHECK_EQ(rig.keys.states().active().size(), 1);
}

TEST("keys: the Japanese key at Backquote, which never comes up, is a tap each time") {
    KeyRig rig;
    for (const int virtualKey : {VK_OEM_AUTO, VK_OEM_ENLW, VK_OEM_AUTO}) {
        rig.down = {virtualKey};
        rig.sampler.noteKeyDown(virtualKey, MAKELPARAM(1, static_cast<int>(Key::Backquote)));
        for (const KeyState state : {KeyState::TAP, KeyState::AWAY, KeyState::NONE}) {
            rig.sampler.sample();
            CHECK_EQ(rig.nextFrame(Key::Backquote), state);
        }
        CHECK_EQ(rig.sampler.restMs(), INFINITE);
    }
}

TEST("keys: on losing the focus, held keys go AWAY, then NONE, and nothing is read") {
    KeyRig rig;
    rig.sampler.watchLanes(kTestLanes);
    rig.press(Key::A);
    rig.keys.update();
    rig.sampler.setFocused(false);
    rig.press(Key::S);
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::AWAY);
    REQUIRE(rig.keys.edges().size() == 1);
    CHECK(rig.keys.edges()[0].byFocusLoss);
    rig.sampler.sample();
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::NONE);
    CHECK(rig.keys.states().active().empty());
}

TEST("keys: nothing is read while another program or the lock screen is in front") {
    KeyRig rig;
    rig.sampler.watchLanes(kTestLanes);
    rig.press(Key::A);
    rig.keys.update();
    rig.inFront = false;
    rig.release(Key::A);
    rig.pressUnannounced(Key::S);
    CHECK_EQ(rig.nextFrame(Key::S), KeyState::NONE);
    REQUIRE(rig.keys.edges().size() == 1);
    CHECK(rig.keys.edges()[0].byFocusLoss);
}

TEST("keys: a lane sounds once a press, before the frame, whether sample or message comes first") {
    KeyRig rig;
    rig.sampler.watchLanes(kTestLanes);
    rig.pressUnannounced(Key::L);
    rig.sendMessage(Key::L);
    rig.press(Key::S);
    rig.press(Key::Space);
    CHECK(rig.sounded == std::vector{2, 1});
    rig.keys.update();
    CHECK_EQ(rig.keys.edges().size(), 3);
}

TEST("keys: a lane key that was down before the window had the focus does not swallow its next press") {
    KeyRig rig;
    rig.sampler.watchLanes(kTestLanes);
    rig.pressUnannounced(Key::A);
    rig.release(Key::A);
    rig.sampler.unwatchLanes();
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::TAP);
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::AWAY);
    rig.press(Key::A);
    CHECK_EQ(rig.nextFrame(Key::A), KeyState::TAP);
}

TEST("keys: a frame calls the bindings, and tells the two sides of the keyboard apart") {
    KeyRig rig;
    int presses = 0;
    const auto binding = rig.keys.bindings().add("retry", {Key::R, true}, {.press = [&] { ++presses; }});
    rig.down.insert(VK_RCONTROL);
    rig.sampler.noteKeyDown(VK_CONTROL, MAKELPARAM(1, static_cast<int>(Key::LeftCtrl) | KF_EXTENDED));
    rig.press(Key::R);
    CHECK_EQ(presses, 0);
    CHECK_EQ(rig.nextFrame(Key::RightCtrl), KeyState::TAP);
    CHECK_EQ(rig.keys.states().state(Key::LeftCtrl), KeyState::NONE);
    CHECK_EQ(presses, 1);
}

}  // namespace
TEST("keys are labelled as they are printed") {
    const KeyLegends legends(LoadKeyboardLayoutW(L"00000409", KLF_NOTELLSHELL));
    CHECK_EQ(legends.labelOf({Key::Semicolon}), ";");
    CHECK_EQ(legends.labelOf({.key = Key::A, .ctrl = true}), "Ctrl+A");
    CHECK_EQ(legends.labelOf({Key::Escape}), "Esc");
    CHECK_EQ(legends.labelOf({Key::Space}), "Space");
    CHECK_EQ(legends.labelOf({Key::MouseLeft}), chordText({Key::MouseLeft}));
}

}  // namespace koolkey::test
