#pragma once

#include <windows.h>

#include <string>

namespace koolkey {

// Returns nothing if the clipboard holds no text, or another program has it open. A long text is cut.
std::wstring clipboardText(HWND owner);
void setClipboardText(HWND owner, const std::wstring& text);

}  // namespace koolkey
