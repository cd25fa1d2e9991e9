#pragma once

#include <span>
#include <string>

namespace koolkey {

// Does what the arguments ask for, and returns the exit code.
int runCommandLine(std::span<const std::string> arguments);

}  // namespace koolkey
