#pragma once

#include <functional>
#include "app/languages.h"
#include "ui/form.h"
#include "ui/popup.h"

namespace koolkey {

// A choice takes effect at once: the screen on top is then entered anew.
Popup::Content languageMenu(Languages& languages);
// It names the language in use, and opens that menu.
Row languageRow(Languages& languages, std::function<void(Popup::Content)> showPopup);

}  // namespace koolkey
