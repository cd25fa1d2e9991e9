#pragma once

#include "app/preferences.h"

namespace koolkey {

// The line that --profile prints, once the songs are scanned and every play is studied. The command line's
// paths are more song folders. Warnings go to the environment' log.
Result<std::string> studiedProfileJson(const CommandLine& line, const Environment& environment);

}  // namespace koolkey
