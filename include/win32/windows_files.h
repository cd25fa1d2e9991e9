#pragma once

#include "base/file_system.h"

namespace koolkey {

// It takes paths of any length, whether or not Windows is set to allow long ones.
const FileSystem& windowsFiles();

}  // namespace koolkey
