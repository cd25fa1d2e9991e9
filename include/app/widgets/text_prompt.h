#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/machine.h"
#include "ui/popup.h"

namespace koolkey {

Clipboard clipboardOf(Machine& machine);

// A question that is answered by typing one line.
struct TextPrompt {
    std::string title;
    std::string text;  // It is marked, so that typing replaces it.
    std::function<void(const std::string&)> take;
    std::string confirm = tr("ui.done");
    std::string note = {};
    std::size_t longest = TextField::kUsualLongest;
    std::function<void()> cancel = nullptr;
};
Popup::Content textPopup(Machine& machine, const TextPrompt& prompt);

// Takes a decimal comma as well as a point.
std::optional<double> parseTypedNumber(std::string text);

}  // namespace koolkey
