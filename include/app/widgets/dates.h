#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace koolkey {

std::optional<std::tm> localTimeOf(std::int64_t msSince1970);
// Gives such as "2026-03-07 18:30", in local time.
std::string dateText(std::int64_t msSince1970);

}  // namespace koolkey
