#pragma once

#include <vector>

#include "input/key_states.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

// Works like rebind(), but a lane that takes another lane's key gives that lane its own.
void assignKey(Action action, Chord chord, KeyMap& keyMap);

// Waits for the player to press a new key for each of some actions. Nothing changes before the last, so
// Escape or a click leaves all as they were.
class KeyPrompt {
public:
    explicit KeyPrompt(std::vector<Action> actions) : actions_(std::move(actions)) {}

    // Call it each frame, from the one in which it was made.
    void update(const KeyStates& states, KeyMap& keyMap);
    bool finished() const { return cancelled_ || pressed_.size() == actions_.size(); }
    void draw(Ui& ui, const KeyboardInfo& keyboard) const;

private:
    void take(Chord chord, KeyMap& keyMap);

    std::vector<Action> actions_;
    std::vector<Chord> pressed_;
    std::optional<Action> takenBy_;  // This action has the key that was just refused.
    bool cancelled_ = false;
    bool listening_ = false;  // It is false in the first frame, whose press opened the prompt.
};

}  // namespace koolkey
