#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/platform.h"
#include "base/stop_token.h"

namespace koolkey {

// Where the player's settings, scores and imports are kept. The folder is made by the first write.
class DataFolder {
public:
    DataFolder(const std::filesystem::path& root, Platform platform);

    const Platform& platform() const { return platform_; }
    const FileSystem& files() const { return *platform_.files; }
    const std::filesystem::path& root() const { return root_; }
    std::filesystem::path songs() const { return root_ / "songs"; }
    std::filesystem::path scores() const { return root_ / "scores"; }
    std::filesystem::path skins() const { return root_ / "skins"; }

    // For telling the player at the start that nothing will be kept. Creates the folder.
    Status checkWritable() const;

    // Whatever happens, the file holds either its old bytes or the new ones. Creates the folders on the way.
    Status save(const std::filesystem::path& file, std::string_view bytes) const;
    // Keeps other copies of the game out between reading a file and replacing it.
    Result<std::unique_ptr<FileLock>> lock() const;
    // Renames a damaged file to a name that is free, and says so in a warning.
    Status setAside(const std::filesystem::path& file, Warnings& warnings) const;
    // Removes the temporaries that killed copies left in a folder over a day ago.
    void removeStaleTemporaries(const std::filesystem::path& folder, const StopToken& stop = {}) const;
    // Removes a file, or a folder with all in it. Returns whether it has gone.
    bool remove(const std::filesystem::path& path, const StopToken& stop = {}) const;

private:
    std::filesystem::path root_;
    Platform platform_;
};

// A name that nothing else uses, for work that is moved into place when it is whole.
std::string temporaryName();
bool isTemporaryName(std::string_view name);

}  // namespace koolkey
