#pragma once

#include <filesystem>
#include <string_view>

namespace koolkey {

// From now on a fault or an uncaught exception, on any thread, adds a report to `file` and ends the game.
// With `tellPlayer`, a message box says where the file is. Call it once.
void logCrashesTo(const std::filesystem::path& file, bool tellPlayer);

// Puts that message into the language now in use, since a crash is too late for it.
void translateCrashMessage();
// Notes a few words for the report, on what the game is doing.
void noteActivity(std::string_view activity);

}  // namespace koolkey
