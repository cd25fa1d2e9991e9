#include "ui/controls.h"

#include <algorithm>
#include <utility>
#include "base/message.h"

namespace koolkey {

void Controls::on(Action action, std::function<void()> press) {
    press = [this, action, act = std::move(press)] {
        onAny_(action);
        act();
    };
    if (action == Action::Confirm)
        add({action, "confirm_keypad", unlessLane({Key::NumEnter}), {.press = press}});
    if (action == Action::Retry) {
        // This is the other key that players bring from osu!.
        add({action, "retry_ctrl_r", unlessLane({.key = Key::R, .ctrl = true}), {.press = press}});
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

void Controls::onEdges(Action action, std::function<void(const KeyEdge&)> edge) {
    add({action,
         std::string(infoOf(action).name) + "_edges",
         chordOf(action, keyMap_),
         {.edge = std::move(edge)}});
}

void Controls::onLanes(const std::function<void(int, const KeyEdge&)>& edge) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        add(laneAction(lane), {.edge = [edge, lane](const KeyEdge& sampled) { edge(lane, sampled); }});
        laneKeys_.push_back(chordOf(laneAction(lane), keyMap_).key);
    }
}

void Controls::clear() {
    entries_.clear();
    laneKeys_.clear();
}

std::string Controls::keyOf(Action action) const {
    const Chord chord = chordOf(action, keyMap_);
    return chord == Chord{} ? tr("ui.no_key") : keyboard_.labelOf(chord);
}

// An action that loses its key keeps its name, so its button still works.
Chord Controls::unlessLane(Chord chord) const {
    return std::ranges::count(laneKeys_, chord.key) > 0 ? Chord{} : chord;
}

void Controls::add(Action action, BindingCallbacks callbacks) {
    Chord chord = chordOf(action, keyMap_);
    if (!isLane(action) && action != Action::Back) chord = unlessLane(chord);
    add({action, std::string(infoOf(action).name), chord, std::move(callbacks)});
}

void Controls::add(Entry entry) {
    if (!suspended_) entry.owner = bindings_.add(entry.name, entry.chord, entry.callbacks);
    entries_.push_back(std::move(entry));
}

void Controls::suspend(bool suspended) {
    if (std::exchange(suspended_, suspended) == suspended) return;
    for (Entry& entry : entries_)
        entry.owner = suspended ? nullptr : bindings_.add(entry.name, entry.chord, entry.callbacks);
}

std::vector<Hint> Controls::allHints() const {
    std::vector<Hint> hints = described_;
    for (const ActionInfo& info : actionTable()) {
        const auto isIt = [&](const Hint& hint) {
            return hint.action == info.action || hint.second == info.action;
        };
        if (info.label.empty() || isLane(info.action) || std::ranges::any_of(hints, isIt)) continue;
        if (std::ranges::count(entries_, info.action, &Entry::action) > 0)
            hints.push_back({info.action, tr(info.label)});
    }
    return hints;
}

}  // namespace koolkey
