#pragma once

#include "app/cli/command_line.h"

namespace koolkey {

// Prints one line of JSON, and returns the exit code.
int makeMapsCommand(const CommandLine& line);

}  // namespace koolkey
