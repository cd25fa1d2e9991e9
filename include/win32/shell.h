#pragma once

#include <windows.h>

#include <shellapi.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "input/window_events.h"

namespace koolkey {

// The program's own name is left out.
std::vector<std::string> commandLineArguments();

// Returns nothing if the player cancels.
std::vector<std::filesystem::path> pickPaths(HWND owner, Picking what);
// Returns nothing if the player cancels. Windows asks the player before it gives a file that exists.
std::optional<std::filesystem::path> pickSavePath(HWND owner, const std::string& suggestedName);

// Selects that file or folder, or the nearest above it that is there. Any thread may call it.
void showInExplorer(std::filesystem::path path);
// Windows asks the player before it deletes for good what the Recycle Bin cannot take. Any thread may call
// it.
Status moveToRecycleBin(const std::filesystem::path& path);
// That question stays in front of this window, even in fullscreen.
void setOwnerOfQuestions(HWND window);
// Ends the drop.
std::vector<std::filesystem::path> takeDroppedPaths(HDROP drop);

// Returns nothing if the clipboard holds no text, or another program has it open. A long text is cut.
std::wstring clipboardText(HWND owner);
void setClipboardText(HWND owner, const std::wstring& text);
// Takes a BITMAPINFOHEADER and its pixels. Returns false if another program has the clipboard open.
bool setClipboardPicture(HWND owner, std::string_view dib);

}  // namespace koolkey
