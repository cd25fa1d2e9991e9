#include "input/bindings.h"

#include <algorithm>

namespace koolkey {
namespace {

// Returns how many modifiers the binding needs, or -1 if it does not fit what was typed.
int fitOf(Chord needed, Chord typed) {
    if (needed.alt != typed.alt || (needed.ctrl && !typed.ctrl) || (needed.shift && !typed.shift)) return -1;
    return int{needed.ctrl} + int{needed.shift};
}

}  // namespace

struct Bindings::Entry {
    std::string name;
    Chord chord;
    BindingCallbacks callbacks;
    bool pressed = false;
    bool ended = false;  // Its callback may still be running.
};

Bindings::Owner Bindings::add(std::string name, Chord chord, BindingCallbacks callbacks) {
    if (find(name)) return nullptr;
    Owner entry = std::make_shared<Entry>(Entry{std::move(name), chord, std::move(callbacks)});
    entries_.push_back(entry);
    return {entry.get(), [entry](Entry* ending) { ending->ended = true; }};
}

template <class Visit>
void Bindings::forEachOn(Key key, Visit visit) {
    // It goes by index and holds the entry, since a callback may add bindings or end its own.
    for (std::size_t i = 0, count = entries_.size(); i < count; ++i) {
        const Owner entry = entries_[i].lock();
        if (entry && !entry->ended && entry->chord.key == key) visit(*entry);
    }
}

bool Bindings::dispatch(const KeyStates& keys, std::span<const KeyEdge> edges) {
    std::erase_if(entries_, [](const auto& entry) { return entry.expired(); });
    for (const KeyEdge& edge : edges) {
        forEachOn(edge.key, [&](const Entry& entry) {
            if (entry.callbacks.edge) entry.callbacks.edge(edge);
        });
    }
    bool active = !edges.empty();
    // Clicks come first: they are aimed at the picture last drawn, which a key may outdate.
    for (const bool buttons : {true, false}) {
        for (const Key key : keys.active()) {
            if (isMouseButton(key) == buttons) active = dispatchKey(keys, key) || active;
        }
    }
    return active;
}

bool Bindings::dispatchKey(const KeyStates& keys, Key key) {
    const KeyState state = keys.state(key);
    if (state == KeyState::TAP) {
        const Chord typed = keys.pressedAs(key);
        int best = 0;
        forEachOn(key, [&](const Entry& entry) { best = std::max(best, fitOf(entry.chord, typed)); });
        forEachOn(key, [&](Entry& entry) { entry.pressed = fitOf(entry.chord, typed) == best; });
    }
    bool active = state != KeyState::HOLD;
    forEachOn(key, [&](Entry& entry) {
        if (!entry.pressed) return;
        entry.pressed = state != KeyState::AWAY;
        const BindingCallbacks& on = entry.callbacks;
        const auto& callback =
            state == KeyState::TAP ? on.press : (state == KeyState::HOLD ? on.held : on.release);
        if (!callback) return;
        active = true;
        callback();
    });
    return active;
}

void Bindings::press(std::string_view name) {
    const Owner entry = find(name);
    if (entry && entry->callbacks.press) entry->callbacks.press();
}

Bindings::Owner Bindings::find(std::string_view name) const {
    for (const auto& weak : entries_) {
        if (Owner entry = weak.lock(); entry && !entry->ended && entry->name == name) return entry;
    }
    return nullptr;
}

}  // namespace koolkey
