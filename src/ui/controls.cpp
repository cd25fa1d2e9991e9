#include "ui/controls.h"

#include <algorithm>

namespace koolkey {

void Controls::on(Action action, std::function<void()> press) {
    press = [this, action, act = std::move(press)] {
        onAny_(action);
        act();
    };
    if (action == Action::Confirm)
        owned_.push_back(bindings_.add("confirm_keypad", unlessLane({Key::NumEnter}), {.press = press}));
    if (action == Action::Retry) {
        // This is the other key that players bring from osu!.
        owned_.push_back(
            bindings_.add("retry_ctrl_r", unlessLane({.key = Key::R, .ctrl = true}), {.press = press}));
    }
    add(action, {.press = std::move(press)});
}

void Controls::onRepeated(Action action, const std::function<void()>& press) {
    constexpr double kFirstRepeatMs = 350;
    constexpr double kRepeatMs = 50;
    const auto repeatAt = std::make_shared<Instant>();
    const auto pressAndWait = [this, action, press, repeatAt](double waitMs) {
        *repeatAt = keyboard_.now() + waitMs;
        onAny_(action);
        press();
    };
    add(action, {.press = [=] { pressAndWait(kFirstRepeatMs); },
                 .held =
                     [=, this] {
                         if (keyboard_.now() >= *repeatAt) pressAndWait(kRepeatMs);
                     }});
}

void Controls::onLanes(const std::function<void(int, const KeyEdge&)>& edge) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        add(laneAction(lane), {.edge = [edge, lane](const KeyEdge& sampled) { edge(lane, sampled); }});
        laneKeys_.push_back(chordOf(laneAction(lane), keyMap_).key);
    }
}

void Controls::clear() {
    owned_.clear();
    laneKeys_.clear();
}

std::string Controls::keyOf(Action action) const {
    return keyboard_.labelOf(chordOf(action, keyMap_));
}

// An action that loses its key keeps its name, so its button still works.
Chord Controls::unlessLane(Chord chord) const {
    return std::ranges::count(laneKeys_, chord.key) > 0 ? Chord{} : chord;
}

void Controls::add(Action action, BindingCallbacks callbacks) {
    Chord chord = chordOf(action, keyMap_);
    if (!isLane(action) && action != Action::Back) chord = unlessLane(chord);
    owned_.push_back(bindings_.add(std::string(infoOf(action).name), chord, std::move(callbacks)));
}

}  // namespace koolkey
