#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "base/files.h"

namespace koolkey {

struct FolderEntry {
    std::string name;
    bool isFolder = false;
    std::uint64_t size = 0;
    std::int64_t modified = 0;    // Its unit does not matter, as it is only compared.
    std::int64_t created = 0;     // Seconds since 1970.
    bool hiddenBySystem = false;  // Such as the Recycle Bin.
    bool onlineOnly = false;      // Reading this file would download it.
};

// A file that is open for writing. It is closed when this is destroyed.
class FileWriter {
public:
    virtual ~FileWriter() = default;
    virtual Status writeAt(std::uint64_t offset, std::string_view bytes) = 0;
    // Returns once the bytes are on the disk.
    virtual Status flush() = 0;
};

// The lock is held until this is destroyed or the process dies.
class FileLock {
public:
    virtual ~FileLock() = default;
};

// The only way to the disk. It is thread-safe, and outlives all that it is handed to. Errors do not name the
// file.
class FileSystem {
public:
    using Path = std::filesystem::path;

    virtual ~FileSystem() = default;

    // Links are left out.
    virtual Result<std::vector<FolderEntry>> list(const Path& folder) const = 0;
    // The entry has no name.
    virtual Result<FolderEntry> stat(const Path& path) const = 0;
    virtual bool isSameFile(const Path& a, const Path& b) const = 0;
    // Other programs stay free to write, rename and delete the file.
    virtual Result<std::unique_ptr<ByteSource>> open(const Path& file) const = 0;
    // Empties the file if it exists.
    virtual Result<std::unique_ptr<FileWriter>> create(const Path& file) const = 0;
    // Creates the folders above it too.
    virtual Status createFolder(const Path& folder) const = 0;
    // Renames a file over another, or a folder to a free name, in one step.
    virtual Status move(const Path& from, const Path& to) const = 0;
    // Does as move(), but never waits. It gives false while a file in the folder is open, in any program.
    virtual Result<bool> tryMoveFolder(const Path& from, const Path& to) const {
        const Status moved = move(from, to);
        return moved ? Result<bool>(true) : moved.error();
    }
    // Call it between two such tries.
    virtual void pause(std::chrono::milliseconds time) const { std::this_thread::sleep_for(time); }
    // Removes a file or an empty folder.
    virtual Status remove(const Path& path) const = 0;
    // Waits a short while for another process to let go.
    virtual Result<std::unique_ptr<FileLock>> lock(const Path& file) const = 0;

    bool exists(const Path& path) const { return static_cast<bool>(stat(path)); }
    bool isFolder(const Path& path) const;
    // A file larger than `limit` bytes is refused before it is read.
    Result<std::string> read(const Path& file, std::uint64_t limit) const;
    // The file is opened each time that the stream runs.
    ByteStream stream(const Path& file) const;
    // These two are not atomic. The player's data goes through DataFolder::save().
    Status write(const Path& file, std::string_view bytes) const;
    Status write(const Path& file, const ByteStream& bytes) const;
};

}  // namespace koolkey
