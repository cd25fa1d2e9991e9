#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace koolkey {

// A file's format says which of these its text is in. It is never guessed from the bytes.
enum class CodePage : std::uint8_t {
    System,  // Windows calls it ANSI: 1252 in the West, 949 in Korea.
    SystemOem,
    ShiftJis
};

// Returns UTF-8, with a stand-in for bytes that the code page lacks. Any thread may call it.
using DecodeCodePage = std::function<std::string(std::string_view bytes, CodePage page)>;

}  // namespace koolkey
