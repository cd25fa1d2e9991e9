#pragma once

#include "chart/formats.h"

namespace koolkey {

// No wrong code page can have garbled such a name.
bool isPlainName(std::string_view name);

// Where a chart's music is not there under its name, names the file that stands in for it, with a warning if
// that is a guess. A sound that ends before the chart does is never taken.
void replaceMissingMusic(std::span<FileChart> charts, const Folder& set, MusicGuess guess);

}  // namespace koolkey
