#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_system.h"

namespace koolkey {

// The files of one set or skin, on disk or inside the exe. Names from a map are only ever looked up in
// the listing, never joined to a path, so they cannot reach outside. Copies share the listing, and any
// thread may read.
class Folder {
public:
    struct File {
        std::string name;            // From the folder, with forward slashes.
        std::filesystem::path path;  // Empty for a file in memory.
        std::string_view bytes;
        const FileSystem* disk = nullptr;               // It is set if the path is.
        std::shared_ptr<const std::string> owned = {};  // It holds `bytes`, unless they are in the exe.

        static File holding(std::string name, std::string bytes);

        Result<std::unique_ptr<ByteSource>> open() const;
        Result<std::string> read(std::uint64_t limit) const;
    };

    Folder();
    explicit Folder(std::vector<File> files);
    // Lists the folder and those below it, nearest first and up to a limit. Links are left out.
    static Folder onDisk(const FileSystem& disk, const std::filesystem::path& root);

    // Matches in any letter case and with either slash. Tries the name as written, then with each
    // extension (".wav") added, then with each in place of its own. The file lives as long as any copy.
    const File* find(std::string_view name, std::initializer_list<std::string_view> extensions = {}) const;
    const std::vector<File>& files() const;
    // Its own name on disk; empty for files in memory.
    std::string name() const;

    // The one way out, for formats that share files within a pack: what find() takes for `name` in the folder
    // above, or below that. It holds a line break, which no name from a map does.
    static std::string nameAbove(std::string_view name);

private:
    struct Listing;
    Folder(std::vector<File> files, const FileSystem* disk, std::string place);
    const File* findAbove(std::string_view name, std::initializer_list<std::string_view> extensions) const;

    std::shared_ptr<const Listing> listing_;
};

}  // namespace koolkey
