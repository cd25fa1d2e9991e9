#include "input/key_states.h"

namespace koolkey {

void KeyStates::update(std::span<const KeyEdge> edges) {
    for (const KeyEdge& edge : edges) take(edge);
    for (const Key key : active_) {
        Slot& shown = slot(key);
        const bool wasDown = shown.state == KeyState::TAP || shown.state == KeyState::HOLD;
        if (shown.waitingChanges > 0) {
            --shown.waitingChanges;
            shown.state = wasDown ? KeyState::AWAY : KeyState::TAP;
        } else {
            shown.state = wasDown ? KeyState::HOLD : KeyState::NONE;
        }
    }
    std::erase_if(active_, [this](Key key) { return state(key) == KeyState::NONE; });
}

void KeyStates::take(const KeyEdge& edge) {
    Slot& changed = slot(edge.key);
    if (changed.down == edge.down) return;
    if (edge.down) {
        const auto either = [this](Key left, Key right) { return slot(left).down || slot(right).down; };
        changed.pressedAs = {edge.key, either(Key::LeftCtrl, Key::RightCtrl),
                             either(Key::LeftAlt, Key::RightAlt), either(Key::LeftShift, Key::RightShift)};
        if (changed.waitingChanges == 0) {
            std::erase(active_, edge.key);
            active_.push_back(edge.key);
        }
    }
    changed.down = edge.down;
    // Presses typed during a long stall should not go on arriving for seconds.
    constexpr int kMostWaitingChanges = 16;
    if (++changed.waitingChanges > kMostWaitingChanges) changed.waitingChanges -= 2;
}

}  // namespace koolkey
