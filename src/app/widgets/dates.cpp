#include "app/widgets/dates.h"
#include <array>

namespace koolkey {
namespace {

DateFormat playersDateFormat;

std::string writtenDate(std::int64_t msSince1970, std::string (*write)(const std::tm&), const char* iso) {
    const std::optional<std::tm> local = localTimeOf(msSince1970);
    if (!local) return "";
    if (write) return write(*local);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), iso, &*local)};
}

}  // namespace

void useDateFormat(DateFormat format) {
    playersDateFormat = format;
}

std::optional<std::tm> localTimeOf(std::int64_t msSince1970) {
    const std::time_t seconds = msSince1970 / 1000;
    std::tm local{};
#ifdef _WIN32
    const bool known = localtime_s(&local, &seconds) == 0;
#else
    const bool known = localtime_r(&seconds, &local) != nullptr;
#endif
    return known ? std::optional(local) : std::nullopt;
}

std::string dayText(std::int64_t msSince1970) {
    return writtenDate(msSince1970, playersDateFormat.day, "%Y-%m-%d");
}

std::string timeText(std::int64_t msSince1970) {
    return writtenDate(msSince1970, playersDateFormat.time, "%H:%M");
}

std::string dateText(std::int64_t msSince1970) {
    return dayText(msSince1970) + ' ' + timeText(msSince1970);
}

std::string isoDateText(std::int64_t msSince1970) {
    return writtenDate(msSince1970, nullptr, "%Y-%m-%d %H:%M");
}

}  // namespace koolkey
