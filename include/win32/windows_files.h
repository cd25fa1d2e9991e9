#pragma once

#include "base/file_system.h"

namespace koolkey {

// It takes paths of any length, whether or not Windows is set to allow long ones.
const FileSystem& windowsFiles();
// It is the same however the path is spelt, and empty if the file or folder cannot be opened.
std::wstring fileIdentity(const std::filesystem::path& path);

}  // namespace koolkey
