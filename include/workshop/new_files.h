#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "archive/zip_writer.h"
#include "base/file_system.h"

namespace koolkey {

// Adds files to a folder that may hold anything, and changes nothing that is there.
class NewFiles {
public:
    NewFiles(std::filesystem::path folder, const FileSystem& disk)
        : folder_(std::move(folder)), disk_(disk) {}

    ~NewFiles();
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;

    // Creates the folder, and keeps other copies of the game from choosing names there for as long as this
    // lives.
    Status open();
    // Returns the name that it will have: the first of "a.b", "a (2).b"... that is free or has these bytes.
    std::string add(const std::string& name, ByteStream bytes, StreamSum sum);
    std::string add(const std::string& name, const std::string& bytes);

    // The files appear in the order in which they were added, once all are written.
    // After a failure, nothing of them or of a new folder is left.
    Status write();
    // Gives those that were not there before.
    const std::map<std::string, StreamSum>& written() const { return sums_; }

private:
    std::filesystem::path folder_;
    const FileSystem& disk_;
    std::vector<NamedStream> files_;
    std::map<std::string, StreamSum> sums_;
    std::unique_ptr<FileLock> lock_;
    std::vector<std::filesystem::path> made_;  // These are removed again unless write() succeeds.
};

}  // namespace koolkey
