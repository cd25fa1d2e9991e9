#pragma once

#include <optional>

#include "editor/osu_text.h"

// These edit the lines that name and describe a map. Each touches only the lines that it must.
namespace koolkey {

enum class MapName { Title, Artist, Creator, Version };

std::string nameIn(const OsuText& text, MapName which);
// A title or artist that has one form for each script keeps the form that `name` is not in.
void setName(OsuText& text, MapName which, std::string_view name);
// Sets both forms of the title and the artist.
void setSongNames(OsuText& text, const ChartInfo& names);
// The name is that of a file in the set, without quotes or line ends.
void setBackground(OsuText& text, const std::string& file);
void setPreviewTime(OsuText& text, Millis time);

constexpr std::string_view kOverallDifficultyKey = "OverallDifficulty";
constexpr std::string_view kDrainRateKey = "HPDrainRate";
double difficultyIn(const OsuText& text, std::string_view key);
void setDifficulty(OsuText& text, std::string_view key, double value);

// osu!lazer deletes the set whose id an import has.
void resetOnlineIds(OsuText& text);
// Leaves the song and its timing, without notes and breaks.
void clearForNewDifficulty(OsuText& text, std::string_view name);

// Returns the place after the last line of that part that is not blank. A missing part is added.
OsuLines::iterator endOfPart(OsuLines& lines, OsuPart part);
// Returns where the value starts, if the line has that key.
std::optional<std::size_t> valueStartIn(const OsuLine& line, OsuPart part, std::string_view key);

}  // namespace koolkey
