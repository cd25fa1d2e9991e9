#include "ui/key_prompt.h"

#include <utility>

#include "ui/widgets.h"

namespace koolkey {
namespace {

bool canTake(Action action, Key key) {
    constexpr std::array kModifiers{Key::LeftCtrl, Key::RightCtrl, Key::LeftAlt,
                                    Key::RightAlt, Key::LeftShift, Key::RightShift};
    if (key == Key::LeftWindows || key == Key::RightWindows) return false;
    return isLane(action) || std::ranges::count(kModifiers, key) == 0;
}

}  // namespace

void assignKey(Action action, Chord chord, KeyMap& keyMap) {
    for (int lane = 0; lane < kLaneCount && isLane(action); ++lane) {
        if (laneKeys(keyMap)[lane] == chord.key) rebind(laneAction(lane), chordOf(action, keyMap), keyMap);
    }
    rebind(action, chord, keyMap);
}

void KeyPrompt::update(const KeyStates& states, KeyMap& keyMap) {
    if (!std::exchange(listening_, true)) return;
    for (const Key key : states.active()) {
        if (states.state(key) != KeyState::TAP || finished()) continue;
        if (key == Key::Escape || key == Key::MouseLeft) {
            cancelled_ = true;
        } else if (canTake(actions_[pressed_.size()], key)) {
            take(states.pressedAs(key), keyMap);
        }
    }
}

void KeyPrompt::take(Chord chord, KeyMap& keyMap) {
    const auto same = std::ranges::find(pressed_, chord.key, &Chord::key);
    takenBy_ = same != pressed_.end() ? std::optional(actions_[same - pressed_.begin()]) : std::nullopt;
    if (takenBy_) return;
    pressed_.push_back(chord);
    if (!finished()) return;
    for (std::size_t i = 0; i < actions_.size(); ++i) assignKey(actions_[i], pressed_[i], keyMap);
}

void KeyPrompt::draw(Ui& ui, const KeyboardInfo& keyboard) const {
    ui.fill(ui.screen(), kBackground.faded(0.7));
    ui.forgetClickables();
    const int count = static_cast<int>(actions_.size());
    const Box frame = ui.screen().centered(560, count > 1 ? 270 : 170);
    ui.panel(frame, kPanel);
    ui.outline(frame, kAccent);
    Box box = frame.inset(24);
    ui.text(tr("ui.press_key_for"), box.cutTop(28), kBodyStyle.in(kMuted).centered());
    ui.text(tr("ui.press_key_cancel"), box.cutBottom(24), kNoteStyle.centered());
    if (count > 1) {
        const Box refusal = box.cutBottom(32);
        if (takenBy_) {
            ui.text(tr("ui.key_taken", msg(infoOf(*takenBy_).label)), refusal,
                    kNoteStyle.in(kWarm).centered());
        }
        const Box tiles = box.cutBottom(72).centered(84.0 * count - kGap, 72);
        for (int i = 0; i < count; ++i) {
            const std::string key = i < std::ssize(pressed_) ? keyboard.labelOf({pressed_[i].key}) : "";
            laneKeyTile(ui, tiles.column(i, count, kGap), key, false,
                        i == std::ssize(pressed_) ? kAccent : kLine);
        }
    }
    ui.text(tr(infoOf(actions_[pressed_.size()]).label), box, kTitleStyle.centered());
}

}  // namespace koolkey
