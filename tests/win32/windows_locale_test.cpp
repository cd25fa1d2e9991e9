#include "win32/windows_locale.h"

#include "support/harness.h"

namespace koolkey {

TEST("Windows names its language, and writes a day and a time without seconds") {
    CHECK(windowsLanguage().size() >= 2);
    const std::tm local{
        .tm_sec = 57, .tm_min = 48, .tm_hour = 10, .tm_mday = 28, .tm_mon = 10, .tm_year = 126};
    CHECK_CONTAINS(windowsDayText(local), "28");
    CHECK_CONTAINS(windowsDayText(local), "11");
    CHECK_CONTAINS(windowsTimeText(local), "48");
    CHECK(windowsTimeText(local).find("00") == std::string::npos);
    CHECK_EQ(windowsDayText({.tm_mday = 40}), "");
}

}  // namespace koolkey
