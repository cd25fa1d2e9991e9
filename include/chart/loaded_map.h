#pragma once

#include <memory>
#include <optional>

#include "chart/formats.h"

namespace koolkey {

// Names a chart: a file, and a place among its 4-key charts. Without one, the first that can be played.
struct ChartPlace {
    Folder::File file;
    std::function<Folder()> set;
    std::string shownName;  // Of the file, for messages.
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

    std::string setKey() const;
};

using SharedMap = std::shared_ptr<const LoadedMap>;

// Errors and the chart's warnings name the file.
Result<SharedMap> loadMap(const ChartPlace& place);

// The place of the chart that `index` asks for. That chart may still be a refusal.
Result<std::size_t> chooseChart(const std::vector<FileChart>& charts, std::optional<int> index);

}  // namespace koolkey
