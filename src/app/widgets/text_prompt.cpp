#include "app/widgets/text_prompt.h"

#include <algorithm>
#include <memory>

#include "base/text.h"

namespace koolkey {

Clipboard clipboardOf(Machine& machine) {
    return {[&machine] { return machine.clipboard(); },
            [&machine](const std::string& text) { machine.setClipboard(text); }};
}

Popup::Content textPopup(Machine& machine, const TextPrompt& prompt) {
    const auto field = std::make_shared<TextField>(clipboardOf(machine), prompt.longest);
    field->setText(prompt.text);
    return {.title = prompt.title,
            .items = {{prompt.confirm, [field, take = prompt.take] { take(field->text()); }},
                      {tr("ui.cancel"), prompt.cancel}},
            .note = prompt.note,
            .field = field};
}

std::optional<double> parseTypedNumber(std::string text) {
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

}  // namespace koolkey
