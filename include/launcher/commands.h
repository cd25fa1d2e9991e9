#pragma once

#include <span>
#include <string>
#include "app/preferences.h"
#include "win32/inbox.h"

namespace koolkey {

DataFolder dataFolderOf(const CommandLine& options);
Environment environmentOf(const CommandLine& options);
// Such a window goes without a frame, which would push part of it off the screen.
bool fillsScreen(Size size);

// Returns whether the command only opens archives, and a running copy has taken them.
bool handOverArchives(const CommandLine& options, Inbox& inbox, DWORD patienceMs = 3000);

// Opens the window, and pumps its messages on this thread until the game ends. Returns the exit code.
int runGame(const CommandLine& options);

// Does what the arguments ask for, and returns the exit code.
int runCommandLine(std::span<const std::string> arguments);

}  // namespace koolkey
