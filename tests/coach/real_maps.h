#pragma once

#include "base/files.h"
#include "chart/parse_osu.h"
#include "coach/made_up_charts.h"
#include "support/standard_files.h"

namespace koolkey::test {

struct RealMap {
    MadeUpMap map;
    ChartPatterns patterns;
};

// Nobody has labelled their stretches, so here the player goes by those that Koolkey finds.
inline std::vector<RealMap> realMapsIn(const std::filesystem::path& folder) {
    std::vector<RealMap> maps;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() != ".osu") continue;
        const Result<std::string> text = standardFiles().read(entry.path(), 64 * kMegabyte);
        Result<Chart> chart = text ? parseOsu(*text) : Error{};
        if (!chart) continue;
        RealMap real{{"", *chart, mapKeyOf(*text), {}}, findPatterns(*chart)};
        for (const Stretch& each : real.patterns.stretches)
            real.map.phrases.push_back({each.span.from, each.pattern, each.rating});
        maps.push_back(std::move(real));
    }
    std::ranges::sort(maps, {}, [](const RealMap& each) { return each.map.key; });
    return maps;
}

}  // namespace koolkey::test
