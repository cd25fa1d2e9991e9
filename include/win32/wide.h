#pragma once

#include <string>
#include <string_view>

namespace koolkey {

std::wstring widen(std::string_view utf8Text);
std::string narrow(std::wstring_view text);
// This is code page 932, in which osu! writes the names in an archive.
std::string shiftJisToUtf8(std::string_view bytes);

}  // namespace koolkey
