#pragma once

#include "base/file_system.h"

namespace koolkey {

// Whatever happens, a power cut included, the file then holds its old bytes or all the new ones. Creates the
// folders on the way.
Status replaceFile(const FileSystem& files, const std::filesystem::path& file, const ByteStream& bytes);

}  // namespace koolkey
