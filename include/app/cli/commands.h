#pragma once

#include "app/cli/command_line.h"
#include "app/preferences.h"
#include "base/platform.h"
#include "render/skin.h"

namespace koolkey {

// The result of MAP --judge, as JSON: of autoplay, a keys file or a .osr.
Result<std::string> judgedJson(const CommandLine& line, const Platform& platform, Warnings& warnings);

// The line that --profile prints, once the songs are scanned and every play is studied. The command line's
// paths are more song folders. Warnings go to the environment's log.
Result<std::string> studiedProfileJson(const CommandLine& line, const Environment& environment);

// Writes autoplay's frame as a PNG, with the default settings. The error names the file at fault; a
// background that cannot be shown is a warning.
Status writeSnapshot(const Graphics& graphics, const FileSystem& files, const CommandLine& line,
                     const Skin& skin, Warnings& warnings);

}  // namespace koolkey
