#pragma once

#include <filesystem>

#include "base/platform.h"
#include "win32/windows_files.h"

namespace koolkey {

Platform windowsPlatform();

// %APPDATA%\Koolkey
std::filesystem::path defaultDataFolder();
// The folder that holds the running exe.
std::filesystem::path exeFolder();
// Empty if it is not set.
std::wstring environmentVariable(const wchar_t* name);

}  // namespace koolkey
