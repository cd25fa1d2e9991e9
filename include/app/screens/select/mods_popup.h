#pragma once

#include "app/preferences.h"
#include "ui/popup.h"

namespace koolkey {

// `onChange` follows each change.
Popup::Content modsPopup(Preferences& preferences, std::function<void()> onChange);

}  // namespace koolkey
