#pragma once

#include <string>
#include <string_view>

#include "base/code_page.h"

namespace koolkey {

std::wstring widen(std::string_view utf8Text);
std::string narrow(std::wstring_view text);
std::string decodeCodePage(std::string_view bytes, CodePage page);

}  // namespace koolkey
