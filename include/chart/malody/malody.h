#pragma once

#include "chart/formats.h"

namespace koolkey {

constexpr std::size_t kMostMcItems = 1'000'000;  // The limit is per list.

std::vector<FileChart> readMcFile(std::string_view bytes);
// `set` is called only if several sounds could be the music.
std::vector<FileChart> readMcFileIn(std::string_view bytes, const std::function<Folder()>& set);

}  // namespace koolkey
