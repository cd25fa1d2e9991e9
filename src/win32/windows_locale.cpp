#include "win32/windows_locale.h"

#include <windows.h>
#include <array>
#include "win32/wide.h"

namespace koolkey {
namespace {

constexpr int kLongestLocaleText = 128;
using LocaleText = std::array<wchar_t, kLongestLocaleText>;

SYSTEMTIME systemTimeOf(const std::tm& local) {
    return {.wYear = static_cast<WORD>(local.tm_year + 1900),
            .wMonth = static_cast<WORD>(local.tm_mon + 1),
            .wDayOfWeek = static_cast<WORD>(local.tm_wday),
            .wDay = static_cast<WORD>(local.tm_mday),
            .wHour = static_cast<WORD>(local.tm_hour),
            .wMinute = static_cast<WORD>(local.tm_min)};
}

// Windows counts the closing null in `written`, which is 0 after a failure.
std::string narrowLocaleText(const LocaleText& text, int written) {
    return written > 0 ? narrow(text.data()) : "";
}

}  // namespace

std::string windowsLanguage() {
    // A language without a number of its own, such as most of the smaller ones, is found only by name.
    ULONG count = 0;
    ULONG size = 0;
    if (!GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, nullptr, &size)) return "";
    std::wstring names(size, L'\0');
    if (!GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, names.data(), &size)) return "";
    return narrow(std::wstring_view(names).substr(0, names.find(L'\0')));
}

std::string windowsDayText(const std::tm& local) {
    const SYSTEMTIME time = systemTimeOf(local);
    LocaleText text{};
    const int written = GetDateFormatEx(LOCALE_NAME_USER_DEFAULT, DATE_SHORTDATE, &time, nullptr, text.data(),
                                        kLongestLocaleText, nullptr);
    return narrowLocaleText(text, written);
}

std::string windowsTimeText(const std::tm& local) {
    const SYSTEMTIME time = systemTimeOf(local);
    LocaleText text{};
    const int written = GetTimeFormatEx(LOCALE_NAME_USER_DEFAULT, TIME_NOSECONDS, &time, nullptr, text.data(),
                                        kLongestLocaleText);
    return narrowLocaleText(text, written);
}

}  // namespace koolkey
