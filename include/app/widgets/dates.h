#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace koolkey {

// How the player's PC writes dates. Without these, they are written as in ISO 8601.
struct DateFormat {
    std::string (*day)(const std::tm& local) = nullptr;
    std::string (*time)(const std::tm& local) = nullptr;
};
// Like the language, it holds for the whole process. Only the frame thread uses it.
void useDateFormat(DateFormat format);

std::optional<std::tm> localTimeOf(std::int64_t msSince1970);
// These three are for the player to read, in local time. The last is the day with the time.
std::string dayText(std::int64_t msSince1970);
std::string timeText(std::int64_t msSince1970);
std::string dateText(std::int64_t msSince1970);
// Gives such as "2026-03-07 18:30" on any PC, for the names of files.
std::string isoDateText(std::int64_t msSince1970);

}  // namespace koolkey
