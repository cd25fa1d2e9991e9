#pragma once

#include <string>
#include <string_view>

namespace koolkey {

// The form in which a search and a map's texts are compared: lower case, hiragana, usual widths and no
// accents. Hangul is spelt out key by key, so a syllable that is still being typed is the start of what it
// will become.
std::string searchForm(std::string_view text);

// The search form of a name. Its Hangul is also found without the spaces, and by its initial consonants.
std::string searchFormsOfName(std::string_view name);

}  // namespace koolkey
