#pragma once

#include <memory>
#include <optional>

#include "chart/formats.h"

namespace koolkey {

// Names a chart by its file and its index among the 4-key charts there, by default the first playable one.
struct ChartPlace {
    Folder::File file;
    std::function<Folder()> set;
    std::string shownName;  // Messages call the file by this name.
    std::optional<int> index;
};

ChartPlace chartAtPath(const FileSystem& files, const std::filesystem::path& path,
                       std::optional<int> index = std::nullopt);
ChartPlace chartInSet(const Folder& set, const std::string& fileName,
                      std::optional<int> index = std::nullopt);

// A map that is ready to play, in map time.
struct LoadedMap {
    Chart chart;
    Folder folder;
    MapKey key;
    const ChartFormat* format = nullptr;
    std::uint64_t music = 0;  // See musicHashOf().

    std::string setKey() const;
};

using SharedMap = std::shared_ptr<const LoadedMap>;

// Errors and the chart's warnings name the file.
Result<SharedMap> loadMap(const ChartPlace& place);

// Returns the place of the chart that `index` asks for. That chart may still be a refusal.
Result<std::size_t> chooseChart(const std::vector<FileChart>& charts, std::optional<int> index);

}  // namespace koolkey
