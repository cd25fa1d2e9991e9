#pragma once

#include <windows.h>

#include <string>

#include "input/key.h"

namespace koolkey {

// Returns 0 for the keys of the number pad whose meaning depends on Num Lock.
int virtualKeyOf(Key key, HKL layout);

// Returns what is printed on the keys in that layout, such as "Ctrl+R" or "Ö".
std::string chordLabel(Chord chord, HKL layout);

}  // namespace koolkey
