#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/key_states.h"

namespace koolkey {

struct BindingCallbacks {
    std::function<void()> press;
    std::function<void()> held;  // It is called in each frame between press and release.
    std::function<void()> release;
    // It is called for each edge of the key, whatever the modifiers, before any of the above.
    std::function<void(const KeyEdge&)> edge;
};

// Calls back when named chords are pressed. Of the bindings on a key whose modifiers are all down,
// those that need the most are pressed: Ctrl+R hides R, but Shift as a lane key does not hide Escape.
// Alt must match exactly, because Alt+Tab and Alt+F4 belong to Windows.
class Bindings {
    struct Entry;

public:
    // The binding lasts as long as this does.
    using Owner = std::shared_ptr<Entry>;

    // Returns null if the name is taken.
    [[nodiscard]] Owner add(std::string name, Chord chord, BindingCallbacks callbacks);
    // Callbacks may add and end bindings, their own included. Returns whether a key has changed or a callback
    // has been called: a key that is merely held is no news.
    bool dispatch(const KeyStates& keys, std::span<const KeyEdge> edges);
    // Acts as if its chord had been pressed, for a click on a button.
    void press(std::string_view name);

private:
    Owner find(std::string_view name) const;
    bool dispatchKey(const KeyStates& keys, Key key);
    template <class Visit>
    void forEachOn(Key key, Visit visit);

    std::vector<std::weak_ptr<Entry>> entries_;
};

}  // namespace koolkey
