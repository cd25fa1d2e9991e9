#include "base/embedded_files.h"

namespace koolkey {

Folder EmbeddedFiles::folder(std::string_view path) const {
    const std::string prefix = std::string(path) + '/';
    std::vector<Folder::File> files;
    for (const auto& [name, bytes] : files_) {
        if (!name.starts_with(prefix)) continue;
        files.push_back({name.substr(prefix.size()), {}, bytes});
    }
    return Folder(std::move(files));
}

std::vector<std::string> EmbeddedFiles::setNames() const {
    constexpr std::string_view kMaps = "maps/";
    std::vector<std::string> sets;
    for (const auto& file : files_) {
        std::string_view name = file.first;
        if (!name.starts_with(kMaps)) continue;
        name.remove_prefix(kMaps.size());
        name = name.substr(0, name.find('/'));
        if (sets.empty() || sets.back() != name) sets.emplace_back(name);
    }
    return sets;
}

}  // namespace koolkey
