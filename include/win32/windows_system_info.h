#pragma once

#include "base/system_info.h"

namespace koolkey {

// For one call of findGames(): it does not notice drives that come or go.
SystemInfo windowsSystemInfo();

}  // namespace koolkey
