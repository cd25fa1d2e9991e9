#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"

namespace koolkey {

// A Key is a place on the keyboard, whatever the layout: its scan code, plus 0x100 after an E0 prefix. The
// names are those of a US keyboard. Any other scan code is a valid Key too.
enum class Key : std::uint16_t {
    // clang-format off
    None = 0x00, Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Minus, Equals, Backspace, Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
    LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Quote, Backquote, LeftShift, Backslash,
    Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift, NumMultiply, LeftAlt, Space, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11 = 0x57, F12,
    NumEnter = 0x11C, RightCtrl, RightAlt = 0x138,
    Home = 0x147, Up, PageUp, Left = 0x14B, Right = 0x14D, End = 0x14F, Down, PageDown, Insert, Delete,
    LeftWindows = 0x15B, RightWindows, Menu,
    MouseLeft = 0x200, MouseRight, MouseMiddle, MouseBack, MouseForward
    // clang-format on
};
constexpr int kKeyCount = 0x205;

constexpr bool isMouseButton(Key key) {
    return key >= Key::MouseLeft;
}

// A Chord is a key with the modifiers that it needs.
struct Chord {
    Key key = Key::None;
    bool ctrl = false;
    bool alt = false;
    bool shift = false;

    friend bool operator==(const Chord&, const Chord&) = default;
};

// Some keys that switch an IME go down and never come up, whatever the finger does.
enum class KeyKind {
    Ordinary,
    TapOnly,  // These are the Japanese ones. One is at the place of Backquote, and another at that of Caps
              // Lock.
    Ignored,  // These are Hangul, Hanja and their like, which may be at the places of right Alt and right
              // Ctrl.
};

constexpr KeyKind kindOfVirtualKey(int virtualKey) {
    if (virtualKey >= 0x15 && virtualKey <= 0x1A) return KeyKind::Ignored;  // VK_HANGUL to VK_IME_OFF
    if (virtualKey >= 0xF0 && virtualKey <= 0xF6)
        return KeyKind::TapOnly;  // VK_DBE_ALPHANUMERIC to VK_DBE_NOROMAN
    return KeyKind::Ordinary;
}

struct KeyEdge {
    Key key = Key::None;
    bool down = false;
    Instant sampledAt;
    bool byFocusLoss = false;  // The key may still be down, but can no longer be read.
};

// Returns the stored form, such as "Ctrl+R", "Semicolon" or "Scan86". Reading ignores case and spaces.
std::string chordText(Chord chord);
std::optional<Chord> parseChord(std::string_view text);

}  // namespace koolkey
