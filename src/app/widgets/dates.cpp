#include "app/widgets/dates.h"
#include <array>

namespace koolkey {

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

std::string dateText(std::int64_t msSince1970) {
    const std::optional<std::tm> local = localTimeOf(msSince1970);
    if (!local) return "";
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &*local)};
}

}  // namespace koolkey
