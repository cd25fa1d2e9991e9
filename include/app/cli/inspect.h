#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "play/mods.h"
#include "sync/lag_finder.h"

namespace koolkey {

struct Inspection {
    bool ok = false;
    std::string json;  // One line, without its end.
};

struct InspectOptions {
    Mods mods;
    bool listNotes = false;
    bool measureLag = false;
    std::optional<int> chart;  // Of each file, only this one.
    SystemCodecs codecs;
    const FileSystem* files = nullptr;
};

class Inspector {
public:
    using Report = std::function<void(const Inspection&)>;

    Inspector(InspectOptions options, Report report)
        : options_(std::move(options)), report_(std::move(report)), lags_(options_.codecs) {}

    // Reports each chart of a file, or of the chart files in a folder, to any depth and sorted.
    // Of osu!lazer's data folder, it reports the maps that can be played.
    void inspect(const std::filesystem::path& path);

private:
    void inspectLazer(const std::filesystem::path& folder);
    void inspectOnDisk(const std::filesystem::path& file);
    void inspectFile(const Folder::File& file, const std::function<Folder()>& set);
    void describe(const Folder::File& file, std::size_t index, Chart map, const Folder& set);
    // Without an index, it refuses the whole file or folder.
    void refuse(const Folder::File& file, const Error& error, std::optional<std::size_t> index = {});

    InspectOptions options_;
    Report report_;
    LagFinder lags_;
    std::optional<std::pair<std::filesystem::path, Folder>> lastFolder_;
};

}  // namespace koolkey
