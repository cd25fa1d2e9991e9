#pragma once

#include <functional>
#include <string>
#include <vector>

#include "archive/zip.h"
#include "base/platform.h"

namespace koolkey {

// Chooses the entries to unpack, and gives each the name to unpack it under: UTF-8, storable, inside the
// folder, without a top folder that all share, and unlike the others in any letter case. They are sorted by
// name. A chart names files from its own folder, so in a pack each such folder is kept and renamed by itself.
std::vector<ZipEntry> layOutArchive(std::vector<ZipEntry> entries, const Platform& platform,
                                    Warnings& warnings,
                                    const std::function<bool(std::string_view name)>& isChart = nullptr);

}  // namespace koolkey
