#include "maker/human_range.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const std::vector<SharedMap>& starterCharts() {
    static const std::vector<SharedMap> maps = [] {
        std::vector<SharedMap> loaded;
        const Folder folder = Folder::onDisk(standardFiles(), sourcePath("maps"));
        for (const Folder::File& file : folder.files()) {
            if (!file.name.ends_with(".osu")) continue;
            const Result<SharedMap> map = loadMap(chartAtPath(standardFiles(), file.path));
            REQUIRE(map);
            loaded.push_back(*map);
        }
        return loaded;
    }();
    return maps;
}

}  // namespace

TEST("starter: the released charts keep their keys, so their scores still open") {
    std::string keys;
    for (const SharedMap& map : starterCharts()) {
        keys += map->chart.info.title + ' ' + map->chart.info.version + ' ' + mapKeyText(map->key) + '\n';
    }
    for (const char* released : {
             "Afterglow Easy 3d9173e1e7aa8c87",
             "Afterglow Normal fb8f7af7483f1136",
             "Afterglow Hard d611ca4ac3e95ff3",
             "Night Current Easy cf490292fcd5307f",
             "Night Current Normal 45e9062438a1d9a3",
             "Night Current Hard 4e5c1a9f1636eec7",
             "Pocket Change Easy 5f7ad9ba92dfa61c",
             "Pocket Change Normal e59b362c1a1c1be1",
             "Pocket Change Hard d045fed033ebb044",
         }) {
        CHECK_CONTAINS(keys, released);
    }
}

TEST("starter: each pattern has a chart that is named after it, and passes the mappers' checks") {
    constexpr PerPattern<std::string_view> kExcused{"rows/s chords jacks", "", "",     "jacks",
                                                    "chords jacks",        "", "holds"};
    double mostStars = 0;
    for (const Pattern pattern : kPatterns) {
        const std::string name = '(' + std::string(patternName(pattern)) + ')';
        const auto map = std::ranges::find_if(
            starterCharts(), [&](const SharedMap& each) { return each->chart.info.version.ends_with(name); });
        REQUIRE(map != starterCharts().end());
        const Chart& chart = (*map)->chart;
        const ChartPatterns found = findPatterns(chart);
        const ChartFeel feel = feelOf(chart);
        CHECK_EQ(patternName(found.main), patternName(pattern));
        CHECK(found.share[patternIndex(pattern)] > 0.5);
        CHECK_EQ(name + humanRangeFaults(feel, kExcused[patternIndex(pattern)]) + beginnerFaults(chart),
                 name);
        mostStars = std::max(mostStars, feel.stars);
    }
    CHECK_NEAR(mostStars, 4.5, 0.2);
}

TEST("starter: the first Hards keep their keys, and the checks find Afterglow's anchor") {
    constexpr std::array kFirstHards{MapKey{0xD611CA4AC3E95FF3}, MapKey{0x4E5C1A9F1636EEC7},
                                     MapKey{0xD045FED033EBB044}};
    for (const SharedMap& map : starterCharts()) {
        const ChartInfo& info = map->chart.info;
        CHECK_EQ(std::ranges::count(kFirstHards, map->key), info.version == "Hard" ? 1 : 0);
        if (info.version != "Hard" || info.title != "Afterglow") continue;
        CHECK_CONTAINS(humanRangeFaults(feelOf(map->chart)), "anchor 39.0; trill 13.0; two hands 98.8");
    }
}
