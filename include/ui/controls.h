#pragma once

#include <functional>
#include <string>
#include <vector>

#include "input/bindings.h"
#include "ui/actions.h"

namespace koolkey {

// This is what controls need to know of the machine.
class KeyboardInfo {
public:
    virtual ~KeyboardInfo() = default;

    virtual Instant now() const = 0;
    // Returns what is printed on the keys, in the layout in use.
    virtual std::string labelOf(Chord chord) const = 0;
};

// These are the bindings of one screen, by the player's keys.
class Controls {
public:
    // `onAny` hears of each press of an action that is not a lane, before the action is done.
    Controls(
        Bindings& bindings, const KeyMap& keyMap, const KeyboardInfo& keyboard,
        std::function<void(Action)> onAny = [](Action) {})
        : bindings_(bindings), keyMap_(keyMap), keyboard_(keyboard), onAny_(std::move(onAny)) {}

    void on(Action action, std::function<void()> press);
    // It is pressed again and again while the key is held.
    void onRepeated(Action action, const std::function<void()>& press);
    // From here until clear(), a lane's key does nothing else.
    void onLanes(const std::function<void(int lane, const KeyEdge&)>& edge);
    void clear();

    // Does the action, for a click on its button.
    void press(Action action) const { bindings_.press(infoOf(action).name); }
    // Returns what is printed on the action's keys.
    std::string keyOf(Action action) const;

private:
    Chord unlessLane(Chord chord) const;
    void add(Action action, BindingCallbacks callbacks);

    Bindings& bindings_;
    const KeyMap& keyMap_;
    const KeyboardInfo& keyboard_;
    std::function<void(Action)> onAny_;
    std::vector<Bindings::Owner> owned_;
    std::vector<Key> laneKeys_;
};

}  // namespace koolkey
