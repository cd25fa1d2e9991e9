#include "win32/console.h"

#include <windows.h>

#include <string>

#include "win32/handles.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

// A GUI program has no console of its own. This returns null after a double-click.
HANDLE parentConsole() {
    static const UniqueHandle console = [] {
        // Attaching may replace standard handles, and the other stream may be redirected.
        HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
        HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
        AttachConsole(ATTACH_PARENT_PROCESS);
        SetStdHandle(STD_OUTPUT_HANDLE, output);
        SetStdHandle(STD_ERROR_HANDLE, errors);
        return ownFile(CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    }();
    return console.get();
}

void writeLine(DWORD stream, std::string_view text) {
    const std::string line = std::string(text) + '\n';
    DWORD written = 0;
    DWORD mode = 0;
    HANDLE target = GetStdHandle(stream);
    if (GetFileType(target) == FILE_TYPE_UNKNOWN) target = parentConsole();
    if (GetConsoleMode(target, &mode)) {
        const std::wstring wide = widen(line);
        WriteConsoleW(target, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
    } else if (target) {
        WriteFile(target, line.data(), static_cast<DWORD>(line.size()), &written, nullptr);
    }
}

}  // namespace

void printLine(std::string_view text) {
    writeLine(STD_OUTPUT_HANDLE, text);
}

void printErrorLine(std::string_view text) {
    writeLine(STD_ERROR_HANDLE, text);
}

}  // namespace koolkey
