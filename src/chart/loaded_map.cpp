#include "chart/loaded_map.h"
#include "chart/set_sounds.h"

#include <algorithm>

namespace koolkey {

ChartPlace chartAtPath(const FileSystem& files, const std::filesystem::path& path, std::optional<int> index) {
    return {{utf8(path.filename()), path, {}, &files},
            [&files, path] { return Folder::onDisk(files, path.parent_path()); },
            utf8(path),
            index};
}

ChartPlace chartInSet(const Folder& set, const std::string& fileName, std::optional<int> index) {
    const Folder::File* file = set.find(fileName);
    return {file ? *file : Folder::File{}, [set] { return set; }, fileName, index};
}

std::string LoadedMap::setKey() const {
    const ChartInfo& info = chart.info;
    return withMusicMark(info.setKey.empty() ? setKeyOf(info.artist, info.title, info.creator) : info.setKey,
                         music);
}

Result<std::size_t> chooseChart(const std::vector<FileChart>& charts, std::optional<int> index) {
    const auto playable =
        std::ranges::find_if(charts, [](const FileChart& each) { return static_cast<bool>(each.chart); });
    if (!index) return playable == charts.end() ? 0 : static_cast<std::size_t>(playable - charts.begin());
    if (*index >= 0 && *index < std::ssize(charts)) return static_cast<std::size_t>(*index);
    if (charts.size() == 1 && playable == charts.end()) return charts.front().chart.error();
    return Error{msg("map.no_such_chart", *index, charts.size() - 1)};
}

Result<SharedMap> loadMap(const ChartPlace& place) {
    if (place.file.name.empty() && place.file.path.empty())
        return named(place.shownName, Error{msg("file.gone")});
    std::optional<Folder> listed;
    const auto set = [&] { return listed ? *listed : listed.emplace(place.set()); };
    std::vector<FileChart> charts = readChartFile(place.file, set);
    const Result<std::size_t> chosen = chooseChart(charts, place.index);
    if (!chosen) return named(place.shownName, chosen.error());
    FileChart& found = charts[*chosen];
    if (!found.chart) return named(place.shownName, found.chart.error());

    LoadedMap map{std::move(*found.chart), set(), found.key, &formatToTry(place.file.name)};
    map.music = musicHashOf(findMusic(map.folder, map.chart.info));
    if (map.format->addSounds) map.format->addSounds(map.chart, map.folder);
    map.chart.warnings = named(place.shownName, std::move(map.chart.warnings));
    return std::make_shared<const LoadedMap>(std::move(map));
}

}  // namespace koolkey
