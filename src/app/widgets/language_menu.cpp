#include "app/widgets/language_menu.h"

#include <utility>

namespace koolkey {

Popup::Content languageMenu(Languages& languages) {
    Popup::Content menu{.title = tr("language.title")};
    menu.items.push_back({tr("language.as_windows"), [&languages] { languages.choose(""); },
                          languages.ofWindows().name, languages.followsWindows()});
    const std::string chosen = languages.followsWindows() ? "" : languages.inUse().code;
    for (const Languages::Listed& each : languages.all()) {
        if (each.code == chosen) menu.selected = static_cast<int>(menu.items.size());
        if (each.modelMade) menu.note = tr("language.model_made_note");
        menu.items.push_back({each.name, [&languages, code = each.code] { languages.choose(code); },
                              each.modelMade ? tr("language.model_made_tag") : "", each.code == chosen});
    }
    return menu;
}

Row languageRow(Languages& languages, std::function<void(Popup::Content)> showPopup) {
    return {.label = tr("language.title"),
            .help = tr(languages.inUse().modelMade ? "language.model_made_help" : "language.help"),
            .value = [&languages] { return languages.inUse().name; },
            .activate = [&languages, show = std::move(showPopup)] { show(languageMenu(languages)); }};
}

}  // namespace koolkey
