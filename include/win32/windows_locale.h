#pragma once

#include <ctime>
#include <string>

namespace koolkey {

// The language of Windows' own menus, such as "ko-KR".
std::string windowsLanguage();
// These follow the user's regional format. They are empty if Windows cannot write the time.
std::string windowsDayText(const std::tm& local);
std::string windowsTimeText(const std::tm& local);

}  // namespace koolkey
