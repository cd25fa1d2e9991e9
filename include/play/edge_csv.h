#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/file_system.h"
#include "play/judgement.h"

namespace koolkey {

// Reads lines of `time_ms,lane,down`, in time order. An error names the line, but not the file.
Result<std::vector<LaneEdge>> parseEdgeCsv(std::string bytes);
Result<std::vector<LaneEdge>> loadEdgeCsv(const FileSystem& files, const std::filesystem::path& path);

}  // namespace koolkey
