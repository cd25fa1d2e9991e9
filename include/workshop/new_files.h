#pragma once

#include <filesystem>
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

    // Returns the name that it will have: the first of "a.b", "a (2).b"... that is free or has these bytes.
    std::string add(const std::string& name, ByteStream bytes, StreamSum sum);
    std::string add(const std::string& name, const std::string& bytes);

    // Creates the folder too. The files appear in the order in which they were added, once all are written.
    // After a failure, nothing of them or of a new folder is left.
    Status write() const;

private:
    Status writeNoting(std::vector<std::filesystem::path>& made) const;

    std::filesystem::path folder_;
    const FileSystem& disk_;
    std::vector<NamedStream> files_;
};

}  // namespace koolkey
