#pragma once

#include <map>
#include "base/folder.h"

namespace koolkey {

// The project's own songs, sounds and sprites, which the exe holds. Any thread may read them.
class EmbeddedFiles {
public:
    EmbeddedFiles() = default;
    // Each key is a path in the project. The bytes must last until the program ends.
    explicit EmbeddedFiles(std::map<std::string, std::string_view> files) : files_(std::move(files)) {}

    // The path is such as "resources/sounds" or "maps/NAME".
    Folder folder(std::string_view path) const;
    // Returns the names of the folders in "maps".
    std::vector<std::string> setNames() const;

private:
    std::map<std::string, std::string_view> files_;
};

}  // namespace koolkey
