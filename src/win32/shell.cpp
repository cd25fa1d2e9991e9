#include "win32/shell.h"

#include <shlobj.h>
#include <algorithm>
#include <atomic>
#include <cstring>
#include <cwchar>

#include "base/files.h"
#include "win32/com.h"
#include "win32/handles.h"
#include "win32/wide.h"
#include "win32/windows_files.h"

namespace koolkey {
namespace {

std::atomic<HWND> ownerOfQuestions = nullptr;

std::optional<std::filesystem::path> pathOfItem(IShellItem& item) {
    PWSTR text = nullptr;
    if (FAILED(item.GetDisplayName(SIGDN_FILESYSPATH, &text))) return std::nullopt;
    return own(text, CoTaskMemFree).get();
}

auto openClipboardFor(HWND owner) {
    return own(OpenClipboard(owner) ? owner : nullptr, [](HWND) { CloseClipboard(); });
}

bool putOnClipboard(HWND owner, UINT format, const void* bytes, std::size_t size) {
    auto memory = own(GlobalAlloc(GMEM_MOVEABLE, size), GlobalFree);
    void* locked = memory ? GlobalLock(memory.get()) : nullptr;
    if (!locked) return false;
    std::memcpy(locked, bytes, size);
    GlobalUnlock(memory.get());
    const auto open = openClipboardFor(owner);
    if (!open || !EmptyClipboard() || !SetClipboardData(format, memory.get())) return false;
    // The clipboard owns what it has taken.
    [[maybe_unused]] HGLOBAL handedOver = memory.release();
    return true;
}

}  // namespace

std::vector<std::string> commandLineArguments() {
    int count = 0;
    const auto wide = own(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
    std::vector<std::string> arguments;
    for (int i = 1; wide && i < count; ++i) arguments.push_back(narrow(wide.get()[i]));
    return arguments;
}

std::vector<std::filesystem::path> pickPaths(HWND owner, Picking what) {
    const ScopedCom com;
    ComPtr<IFileOpenDialog> dialog;
    if (FAILED(CoCreateInstance(CLSID_FileOpenDialog, nullptr, CLSCTX_INPROC_SERVER, IID_IFileOpenDialog,
                                &dialog)))
        return {};
    const DWORD kind =
        what == Picking::Folder ? DWORD{FOS_PICKFOLDERS} : DWORD{FOS_ALLOWMULTISELECT | FOS_FILEMUSTEXIST};
    dialog->SetOptions(kind | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
    const std::wstring packs = widen(tr("dialog.packs"));
    const std::wstring maps = widen(tr("dialog.maps"));
    const COMDLG_FILTERSPEC types[] = {
        {packs.c_str(), L"*.osz;*.olz;*.smzip;*.zip;*.qp;*.mcz;*.osk;*.mp3;*.ogg;*.oga;*.flac;*.wav"},
        {maps.c_str(), L"*.osu;*.sm;*.ssc;*.qua;*.mc"}};
    if (what == Picking::Files) dialog->SetFileTypes(static_cast<UINT>(std::size(types)), types);
    constexpr COMDLG_FILTERSPEC kPictureType{L"JPEG, PNG", L"*.jpg;*.jpeg;*.png"};
    if (what == Picking::Picture) dialog->SetFileTypes(1, &kPictureType);
    ComPtr<IShellItemArray> picked;
    if (FAILED(dialog->Show(owner)) || FAILED(dialog->GetResults(&picked))) return {};
    std::vector<std::filesystem::path> paths;
    ComPtr<IShellItem> item;
    DWORD count = 0;
    picked->GetCount(&count);
    for (DWORD i = 0; i < count && SUCCEEDED(picked->GetItemAt(i, &item)); ++i) {
        if (const auto path = pathOfItem(*item.Get())) paths.push_back(*path);
    }
    return paths;
}

std::optional<std::filesystem::path> pickSavePath(HWND owner, const std::string& suggestedName) {
    const ScopedCom com;
    ComPtr<IFileSaveDialog> dialog;
    if (FAILED(CoCreateInstance(CLSID_FileSaveDialog, nullptr, CLSCTX_INPROC_SERVER, IID_IFileSaveDialog,
                                &dialog)))
        return std::nullopt;
    const std::wstring extension = widen(suggestedName.substr(suggestedName.rfind('.') + 1));
    const std::wstring pattern = L"*." + extension;
    const COMDLG_FILTERSPEC type{pattern.c_str(), pattern.c_str()};
    dialog->SetOptions(FOS_OVERWRITEPROMPT | FOS_PATHMUSTEXIST | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
    dialog->SetFileTypes(1, &type);
    dialog->SetDefaultExtension(extension.c_str());
    dialog->SetFileName(widen(suggestedName).c_str());
    ComPtr<IShellItem> picked;
    if (FAILED(dialog->Show(owner)) || FAILED(dialog->GetResult(&picked))) return std::nullopt;
    return pathOfItem(*picked.Get());
}

void showInExplorer(std::filesystem::path path) {
    const ScopedCom com;
    while (path.has_relative_path() && !windowsFiles().exists(path)) path = path.parent_path();
    if (const auto item = own(ILCreateFromPathW(path.make_preferred().c_str()), ILFree))
        SHOpenFolderAndSelectItems(item.get(), 0, nullptr, 0);
}

void setOwnerOfQuestions(HWND window) {
    ownerOfQuestions = window;
}

Status moveToRecycleBin(const std::filesystem::path& path) {
    const ScopedCom com;
    // A list of names, so it ends in two nulls. Without a whole path, nothing would go to the bin.
    const std::wstring names = absolutePath(path).make_preferred().native() + L'\0';
    SHFILEOPSTRUCTW operation{};
    operation.hwnd = ownerOfQuestions;
    operation.wFunc = FO_DELETE;
    operation.pFrom = names.c_str();
    operation.fFlags = FOF_ALLOWUNDO | FOF_WANTNUKEWARNING | FOF_NOCONFIRMATION | FOF_NOERRORUI | FOF_SILENT;
    if (SHFileOperationW(&operation) == 0 && !operation.fAnyOperationsAborted) return {};
    return Error{msg("file.not_recycled")};
}

std::vector<std::filesystem::path> takeDroppedPaths(HDROP drop) {
    std::vector<std::filesystem::path> paths;
    for (UINT i = 0, count = DragQueryFileW(drop, 0xFFFFFFFF, nullptr, 0); i < count; ++i) {
        std::wstring path(DragQueryFileW(drop, i, nullptr, 0) + 1, L'\0');
        path.resize(DragQueryFileW(drop, i, path.data(), static_cast<UINT>(path.size())));
        paths.emplace_back(path);
    }
    DragFinish(drop);
    return paths;
}

std::wstring clipboardText(HWND owner) {
    constexpr std::size_t kLongestPastedText = 4096;
    const auto open = openClipboardFor(owner);
    HANDLE memory = open ? GetClipboardData(CF_UNICODETEXT) : nullptr;
    const auto* units = memory ? static_cast<const wchar_t*>(GlobalLock(memory)) : nullptr;
    if (!units) return {};
    std::wstring text(units, wcsnlen(units, std::min<std::size_t>(GlobalSize(memory) / sizeof(wchar_t),
                                                                  kLongestPastedText)));
    GlobalUnlock(memory);
    return text;
}

void setClipboardText(HWND owner, const std::wstring& text) {
    putOnClipboard(owner, CF_UNICODETEXT, text.c_str(), (text.size() + 1) * sizeof(wchar_t));
}

bool setClipboardPicture(HWND owner, std::string_view dib) {
    return putOnClipboard(owner, CF_DIB, dib.data(), dib.size());
}

}  // namespace koolkey
