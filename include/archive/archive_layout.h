#pragma once

#include <functional>
#include <string>
#include <vector>

#include "archive/zip.h"
#include "base/code_page.h"

namespace koolkey {

// Returns the code page of an archive's names that are not UTF-8, by the archive's extension.
CodePage codePageOfArchive(std::string_view name);

struct ArchiveLayout {
    std::vector<ZipEntry> entries;
    std::string innermostTopFolder;  // It is the last of the folders that were removed from every name.
    Warnings warnings;
};

// Chooses the entries to unpack, and gives each the name to unpack it under: UTF-8, storable, inside the
// folder, without a top folder that all share, and unlike the others in any letter case. They are sorted by
// name. A chart names files from its own folder, so in a pack each such folder is kept and renamed by itself.
ArchiveLayout layOutArchive(std::vector<ZipEntry> entries, CodePage page, const DecodeCodePage& decode,
                            const std::function<bool(std::string_view name)>& isChart = nullptr);

}  // namespace koolkey
