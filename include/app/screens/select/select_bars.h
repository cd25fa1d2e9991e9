#pragma once

#include "app/screens/select/song_catalog.h"
#include "ui/text_field.h"

// The strips around song select's list.
namespace koolkey {

struct SearchBarEvents {
    std::function<void()> clicked;
    std::function<void()> cleared;
    std::function<void()> menuAskedFor;
};

void drawSearchBar(Ui& ui, const Box& frame, TextField& field, std::string_view placeholder,
                   const SearchBarEvents& events);
// A button that opens a menu, and says what is chosen in it.
void drawMenuButton(Ui& ui, const Box& frame, const Controls& controls, Action action,
                    std::string_view chosen, bool lit);
// How much is listed, and the way to more. A click on the count calls `explain`.
void drawLibraryLine(Ui& ui, const Box& frame, const Controls& controls, const std::string& count,
                     ScanProgress progress, const std::function<void()>& explain);

}  // namespace koolkey
