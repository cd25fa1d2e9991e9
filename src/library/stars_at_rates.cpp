#include "stars_at_rates.h"

#include <algorithm>

#include "chart/formats.h"
#include "chart/stars.h"

namespace koolkey {

bool lacksStarsAtSomeRate(const SongSet& set) {
    return !set.unmade() &&
           std::ranges::any_of(set.maps, [](const MapInfo& map) { return map.starsAtRates.empty(); });
}

std::shared_ptr<SongSet> withStarsAtAllRates(const SongSet& set, const StopToken& stop) {
    // Only a listing tells which files would have to be downloaded.
    const Result<std::vector<FolderEntry>> files = set.source->list(set.folder);
    if (!files) return nullptr;
    auto rated = std::make_shared<SongSet>(set);
    bool gained = false;
    for (const FolderEntry& file : *files) {
        const auto isDue = [&file](const MapInfo& map) {
            return map.starsAtRates.empty() && map.file == file.name;
        };
        if (file.onlineOnly || std::ranges::none_of(rated->maps, isDue) || stop.stopRequested()) continue;
        const Result<std::string> bytes = set.source->file(set.folder, file.name).read(kLargestMapBytes);
        if (!bytes) continue;
        const auto openSet = [&set] { return set.source->open(set.folder); };
        const std::vector<FileChart> charts =
            formatToTry(file.name).read(*bytes, openSet, ChartDetail::ForListing);
        for (MapInfo& map : rated->maps) {
            const auto read = std::ranges::find(charts, map.key, &FileChart::key);
            if (!isDue(map) || read == charts.end() || !read->chart) continue;
            map.starsAtRates = starsAtAllRates(*read->chart);
            gained = true;
        }
    }
    return gained ? rated : nullptr;
}

}  // namespace koolkey
