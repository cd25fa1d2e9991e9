#pragma once

#include "base/files.h"
#include "chart/parse_osu.h"
#include "coach/made_up_charts.h"
#include "library/song_list.h"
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

// Lists them as the library would, with the maps of one title as one set.
inline SongList songListOf(const std::vector<RealMap>& maps) {
    std::map<std::string, SongSet> byTitle;
    for (const RealMap& real : maps) {
        SongSet& set = byTitle[real.map.chart.info.title];
        set.title = real.map.chart.info.title;
        MapInfo& map = set.maps.emplace_back();
        map.key = real.map.key;
        map.version = real.map.chart.info.version;
        map.lengthMs = real.map.chart.lastEnd();
        map.music = 1;
        map.indexedRating = static_cast<float>(real.patterns.rating);
        map.pattern = real.patterns.main;
        for (std::size_t i = 0; i < kPatternCount; ++i)
            map.patternPercents[i] = static_cast<std::uint8_t>(std::lround(100 * real.patterns.share[i]));
    }
    std::vector<SharedSet> sets;
    sets.reserve(byTitle.size());
    for (const auto& entry : byTitle) sets.push_back(std::make_shared<SongSet>(entry.second));
    return {sets, {}};
}

}  // namespace koolkey::test
