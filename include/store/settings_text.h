#pragma once

#include <string>
#include <string_view>

#include "store/settings.h"

namespace koolkey {

enum class SettingsHealth { Sound, Damaged, Newer };

struct ParsedSettings {
    Settings settings;
    SettingsHealth health = SettingsHealth::Sound;
    Warnings warnings;  // Each names its line.
};

// Brings the text of an earlier version up to date. Every line keeps its number and its comment.
std::string migrateSettings(std::string_view text);
// Takes UTF-8. Of a newer version's text, what this version understands is used.
ParsedSettings parseSettings(std::string_view text);

std::string formatSettings(const Settings& settings);
// Makes in `text` the changes that lead from `before` to `after`, and keeps every other line.
std::string editSettings(std::string_view text, const Settings& before, const Settings& after);

}  // namespace koolkey
