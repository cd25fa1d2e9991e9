#pragma once

#include <functional>
#include <string>
#include <vector>

#include <optional>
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

// This is a key, or a pair of them, and what it does.
struct Hint {
    Action action;
    std::string label;
    std::optional<Action> second;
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
    // It is told each time that the key goes down or up, whatever is held with it.
    void onEdges(Action action, std::function<void(const KeyEdge&)> edge);
    // From here until clear(), a lane's key does nothing else.
    void onLanes(const std::function<void(int lane, const KeyEdge&)>& edge);
    void clear();
    // While it is suspended, no key or click does its actions. A popup then has them.
    void suspend(bool suspended);

    // Does the action, for a click on its button.
    void press(Action action) const { bindings_.press(infoOf(action).name); }
    // Returns what is printed on the action's keys.
    std::string keyOf(Action action) const;

    // Gives a screen's own words for some of its keys.
    void describe(std::vector<Hint> hints) { described_ = std::move(hints); }
    // Returns those, and then every other action that is bound and has a name.
    std::vector<Hint> allHints() const;

private:
    struct Entry {
        Action action;
        std::string name;
        Chord chord;
        BindingCallbacks callbacks;
        Bindings::Owner owner = nullptr;
    };

    Chord unlessLane(Chord chord) const;
    void add(Entry entry);
    void add(Action action, BindingCallbacks callbacks);

    Bindings& bindings_;
    const KeyMap& keyMap_;
    const KeyboardInfo& keyboard_;
    std::function<void(Action)> onAny_;
    std::vector<Entry> entries_;
    std::vector<Hint> described_;
    bool suspended_ = false;
    std::vector<Key> laneKeys_;
};

}  // namespace koolkey
