#include <windows.h>

#include "launcher/commands.h"
#include "win32/shell.h"
#include "win32/sound_system.h"

int WINAPI wWinMain(HINSTANCE /*instance*/, HINSTANCE /*previous*/, PWSTR /*commandLine*/, int /*show*/) {
    return koolkey::exitDespiteSound(koolkey::runCommandLine(koolkey::commandLineArguments()));
}
