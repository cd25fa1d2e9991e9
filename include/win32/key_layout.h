#pragma once

#include <windows.h>

#include <array>
#include <string>

#include "input/key.h"

namespace koolkey {

// Returns 0 for the keys of the number pad whose meaning depends on Num Lock.
int virtualKeyOf(Key key, HKL layout);

// What is printed on the keys of one layout.
class KeyLegends {
public:
    KeyLegends() = default;
    explicit KeyLegends(HKL layout);

    // Such as "Ctrl+R" or "Ö".
    std::string labelOf(Chord chord) const;

private:
    std::string legendOf(Key key) const;

    std::array<wchar_t, 0x80> printed_{};  // By scan code.
};

}  // namespace koolkey
