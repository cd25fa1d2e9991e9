#pragma once

namespace koolkey {

// Whether a line may end between the two without a space. Korean, like English, breaks only at spaces.
// Japanese and Chinese break between any two characters, but not before a closing mark or a small kana, nor
// after an opening mark.
bool mayBreakBetween(char32_t before, char32_t after);

}  // namespace koolkey
