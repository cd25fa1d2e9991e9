#pragma once

#include "base/text.h"
#include "chart/osu/osu.h"

namespace koolkey {

// Gives the chart of a .osu file, without working out its key.
inline Result<Chart> parseOsu(std::string_view bytes) {
    Result<std::string> text = decodeText(std::string(bytes));
    if (!text) return text.error();
    ChartSource file{std::move(*text)};
    return std::move(readOsuFile(file).front().chart);
}

}  // namespace koolkey
