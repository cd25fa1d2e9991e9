#include "win32/wide.h"

#include <windows.h>

namespace koolkey {
namespace {

constexpr UINT kShiftJisCodePage = 932;

std::wstring widenFrom(UINT codePage, std::string_view bytes) {
    const int size = static_cast<int>(bytes.size());
    std::wstring text(bytes.size(), L'\0');
    text.resize(MultiByteToWideChar(codePage, 0, bytes.data(), size, text.data(), size));
    return text;
}

}  // namespace

std::wstring widen(std::string_view utf8Text) {
    return widenFrom(CP_UTF8, utf8Text);
}

std::string narrow(std::wstring_view text) {
    const int size = static_cast<int>(text.size());
    std::string bytes(text.size() * 3, '\0');
    bytes.resize(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), size * 3, nullptr, nullptr));
    return bytes;
}

std::string decodeCodePage(std::string_view bytes, CodePage page) {
    const UINT systemPage = page == CodePage::SystemOem ? CP_OEMCP : CP_ACP;
    return narrow(widenFrom(page == CodePage::ShiftJis ? kShiftJisCodePage : systemPage, bytes));
}

}  // namespace koolkey
