#pragma once

#include <array>
#include <span>
#include <vector>

#include "input/key.h"

namespace koolkey {

enum class KeyState : std::uint8_t { NONE, TAP, HOLD, AWAY };

// Gives each key one state a frame. A key changes once a frame at most; further changes wait for the
// next frames, so a press and release inside one frame shows as TAP, then AWAY.
class KeyStates {
public:
    KeyStates() { active_.reserve(kKeyCount); }

    // Starts a frame, with the edges sampled since the last one.
    void update(std::span<const KeyEdge> edges);

    KeyState state(Key key) const { return slot(key).state; }
    // It tells the state after the latest edge, which state() may not have caught up with.
    bool isDown(Key key) const { return slot(key).down; }
    // Returns the keys that are not NONE, in the order they were pressed.
    std::span<const Key> active() const { return active_; }
    // Returns the key with the modifiers that were down at its latest press.
    Chord pressedAs(Key key) const { return slot(key).pressedAs; }

private:
    struct Slot {
        KeyState state = KeyState::NONE;
        bool down = false;
        std::uint8_t waitingChanges = 0;
        Chord pressedAs;
    };

    Slot& slot(Key key) { return slots_[static_cast<std::size_t>(key)]; }
    const Slot& slot(Key key) const { return slots_[static_cast<std::size_t>(key)]; }
    void take(const KeyEdge& edge);

    std::array<Slot, kKeyCount> slots_{};
    std::vector<Key> active_;
};

}  // namespace koolkey
