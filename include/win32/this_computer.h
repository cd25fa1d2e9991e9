#pragma once

#include "base/computer.h"

namespace koolkey {

// For one call of findGames(): it does not notice drives that come or go.
Computer thisComputer();

}  // namespace koolkey
