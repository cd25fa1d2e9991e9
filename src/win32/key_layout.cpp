#include "win32/key_layout.h"

#include "win32/wide.h"

namespace koolkey {

int virtualKeyOf(Key key, HKL layout) {
    constexpr UINT kFirstOfNumberPad = 0x47;
    constexpr UINT kLastOfNumberPad = 0x53;
    const auto code = static_cast<UINT>(key);
    if (code >= kFirstOfNumberPad && code <= kLastOfNumberPad) return 0;
    const UINT scanCode = code & 0x100 ? 0xE000 | (code & 0xFF) : code;
    return static_cast<int>(MapVirtualKeyExW(scanCode, MAPVK_VSC_TO_VK_EX, layout));
}

KeyLegends::KeyLegends(HKL layout) {
    for (std::size_t code = 1; code < printed_.size(); ++code) {
        // The top bit marks a dead key.
        printed_[code] =
            LOWORD(MapVirtualKeyExW(virtualKeyOf(static_cast<Key>(code), layout), MAPVK_VK_TO_CHAR, layout));
    }
    CharUpperBuffW(printed_.data(), static_cast<DWORD>(printed_.size()));
}

std::string KeyLegends::legendOf(Key key) const {
    switch (key) {
        case Key::Escape: return "Esc";
        case Key::Up: return "↑";
        case Key::Down: return "↓";
        case Key::Left: return "←";
        case Key::Right: return "→";
        case Key::PageUp: return "PgUp";
        case Key::PageDown: return "PgDn";
        default: break;
    }
    std::string name = chordText({key});
    const auto code = static_cast<std::size_t>(key);
    if (code >= printed_.size() || printed_[code] <= L' ' || name.starts_with("Num")) return name;
    return narrow({&printed_[code], 1});
}

std::string KeyLegends::labelOf(Chord chord) const {
    const std::string stored = chordText(chord);
    return stored.substr(0, stored.rfind('+') + 1) + legendOf(chord.key);
}

}  // namespace koolkey
