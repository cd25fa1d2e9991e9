#include "win32/key_sampler.h"

#include <algorithm>
#include <utility>

#include "win32/clock.h"
#include "win32/key_layout.h"

namespace koolkey {
namespace {

constexpr double kReportedGapMs = 4;
// Outside play every edge comes with a message; this only catches a release whose message went elsewhere.
constexpr DWORD kRestWhileHeldMs = 20;

// Returns whether the keyboard belongs to this thread's window. One that Windows has kept from coming to the
// front is told that it has the focus all the same.
bool isInForeground() {
    const HWND front = GetForegroundWindow();
    return front && front == GetActiveWindow();
}

int virtualKeyOfButton(Key button) {
    // GetAsyncKeyState reads the physical buttons, while messages name the logical ones.
    const bool swapped = GetSystemMetrics(SM_SWAPBUTTON) != 0;
    switch (button) {
        case Key::MouseLeft: return swapped ? VK_RBUTTON : VK_LBUTTON;
        case Key::MouseRight: return swapped ? VK_LBUTTON : VK_RBUTTON;
        case Key::MouseMiddle: return VK_MBUTTON;
        case Key::MouseBack: return VK_XBUTTON1;
        default: return VK_XBUTTON2;
    }
}

}  // namespace

Keyboard systemKeyboard() {
    return {[](int virtualKey) { return (GetAsyncKeyState(virtualKey) & 0x8000) != 0; }, isInForeground};
}

KeySampler::KeySampler(std::function<void(int)> onLanePress, Keyboard keyboard)
    : onLanePress_(std::move(onLanePress)), keyboard_(std::move(keyboard)) {
    downKeys_.reserve(kKeyCount);
}

void KeySampler::watchLanes(const PerLane<Key>& lanes) {
    lanes_ = lanes;
    longestGapMs_ = 0;
    sampledUntilMs_ = now().ms;
    mapLanesToLayout();
}

void KeySampler::mapLanesToLayout() {
    if (!lanes_) return;
    for (const Key key : *lanes_) {
        if (slot(key).down) continue;
        slot(key).virtualKey = isMouseButton(key) ? 0 : virtualKeyOf(key, GetKeyboardLayout(0));
    }
}

void KeySampler::setFocused(bool focused) {
    focused_ = focused;
    sampledUntilMs_ = now().ms;
    if (focused) return;
    while (!downKeys_.empty()) emit({downKeys_.back(), false, now(), true});
}

void KeySampler::noteKeyDown(WPARAM virtualKey, LPARAM details) {
    const WORD flags = HIWORD(details);
    // An IME is using the key, or the text came from no key at all.
    if ((flags & KF_REPEAT) || virtualKey == VK_PROCESSKEY || virtualKey == VK_PACKET) return;
    const auto code = static_cast<UINT>(virtualKey);
    const bool extended = (flags & KF_EXTENDED) && code != VK_SHIFT;
    // Programs that send keys may leave out the scan code.
    const UINT scanCode = LOBYTE(flags) != 0 ? LOBYTE(flags) : LOBYTE(MapVirtualKeyW(code, MAPVK_VK_TO_VSC));
    if (scanCode == 0) return;
    const auto key = static_cast<Key>(scanCode | (extended ? 0x100U : 0U));
    const bool hasSides = code == VK_SHIFT || code == VK_CONTROL || code == VK_MENU;
    notePress(key, hasSides ? virtualKeyOf(key, GetKeyboardLayout(0)) : static_cast<int>(code));
}

void KeySampler::noteButtonDown(Key button) {
    notePress(button, virtualKeyOfButton(button));
}

void KeySampler::notePress(Key key, int virtualKey) {
    const KeyKind kind = kindOfVirtualKey(virtualKey);
    if (!focused_ || kind == KeyKind::Ignored) return;
    slot(key).virtualKey = virtualKey;
    if (std::exchange(slot(key).sampledBeforeMessage, false)) return;
    // No sample has seen this press, and none will if the key is already up again.
    const Instant at = now();
    if (slot(key).down) emit({key, false, at});
    emit({key, true, at});
    if (kind == KeyKind::TapOnly) emit({key, false, at});
}

void KeySampler::sample() {
    const Instant at = now();
    if (focused_) {
        // It goes backwards, because a release removes the key from the list.
        for (std::size_t i = downKeys_.size(); i-- > 0;) read(downKeys_[i], at);
        if (lanes_) {
            for (const Key key : *lanes_) {
                if (!slot(key).down) read(key, at);
            }
        }
    }
    const double gapMs = at - sampledUntil();
    if (lanes_ && focused_ && (gapMs > longestGapMs_ || gapMs >= kReportedGapMs)) gaps_.push({at, gapMs});
    longestGapMs_ = std::max(longestGapMs_, gapMs);
    sampledUntilMs_ = at.ms;
    ++sampleCount_;
}

DWORD KeySampler::restMs() const {
    if (lanes_ && focused_) return 1;
    return downKeys_.empty() ? INFINITE : kRestWhileHeldMs;
}

void KeySampler::read(Key key, Instant at) {
    if (slot(key).virtualKey == 0 || kindOfVirtualKey(slot(key).virtualKey) != KeyKind::Ordinary) return;
    const bool down = keyboard_.isDown(slot(key).virtualKey);
    if (down == slot(key).down) return;
    const bool ours = keyboard_.isOurs();
    if (down && !ours) return;
    if (down) slot(key).sampledBeforeMessage = true;
    // The lock screen makes every key read as up before the window hears that it lost the focus.
    emit({key, down, at, !ours});
}

void KeySampler::emit(const KeyEdge& edge) {
    slot(edge.key).down = edge.down;
    if (edge.down) {
        downKeys_.push_back(edge.key);
        for (int lane = 0; lanes_ && lane < kLaneCount; ++lane) {
            if ((*lanes_)[lane] == edge.key) onLanePress_(lane);
        }
    } else {
        std::erase(downKeys_, edge.key);
        // A key that was down before the window had the focus sends no message of its press.
        slot(edge.key).sampledBeforeMessage = false;
    }
    edges_.push(edge);
    SetEvent(edgeEvent_.get());
}

}  // namespace koolkey
