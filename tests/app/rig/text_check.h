#pragma once

#include <string>
#include <vector>
#include "app/rig/rig.h"

namespace koolkey::test {

// The made-up language is English with plus signs after every word, which make each line 40% longer.
std::string madeUpLine(std::string_view english);
std::string madeUpLanguageFile();
// Call it before start(). The code "xx" is the made-up language. Dates get their longest usual form.
void speak(Rig& game, const std::string& code = "xx");

struct TextRules {
    // These are titles, names and paths. They need not be translated, and a text that holds one may be cut.
    std::vector<std::string> ownWords;
    Rect window;
    bool madeUp = true;  // Only then can a word be told that did not come from the catalogue.
    bool mustFit = true;
};
// It knows the game's songs, collections, players, devices and folders.
TextRules textRulesOf(Rig& game);

// Gives a line for each text that is cut, overlaps another, has an unfilled slot or has bypassed the
// catalogue.
std::string flawsOfTexts(const std::vector<Ui::Written>& texts, const TextRules& rules);
// The same for the picture last drawn and the window's title, and for more than kMostHints hints.
std::string flawsOfScreen(Rig& game, const TextRules& rules);

}  // namespace koolkey::test
