#include "win32/windows_platform.h"

#include <windows.h>

#include <bcrypt.h>

#include "win32/handles.h"
#include "win32/known_folders.h"
#include "win32/shell.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

constexpr std::size_t kLongestWindowsPath = 32768;

void closeHashProvider(BCRYPT_ALG_HANDLE provider) {
    BCryptCloseAlgorithmProvider(provider, 0);
}

Unique<BCRYPT_ALG_HANDLE, closeHashProvider> openMd5Provider() {
    BCRYPT_ALG_HANDLE opened = nullptr;
    const NTSTATUS status = BCryptOpenAlgorithmProvider(&opened, BCRYPT_MD5_ALGORITHM, nullptr, 0);
    return Unique<BCRYPT_ALG_HANDLE, closeHashProvider>(BCRYPT_SUCCESS(status) ? opened : nullptr);
}

Md5 md5WithWindows(std::string_view bytes) {
    // Opening one is slow.
    static const auto provider = openMd5Provider();
    Md5 digest{};
    // BCryptHash does not change its input, though it is not declared const.
    const auto input = reinterpret_cast<PUCHAR>(const_cast<char*>(bytes.data()));
    const NTSTATUS status = BCryptHash(provider.get(), nullptr, 0, input, static_cast<ULONG>(bytes.size()),
                                       digest.data(), static_cast<ULONG>(digest.size()));
    return BCRYPT_SUCCESS(status) ? digest : Md5{};
}

}  // namespace

Platform windowsPlatform() {
    return {.files = &windowsFiles(),
            .decodeCodePage = decodeCodePage,

            .recycle = moveToRecycleBin,
            .md5 = md5WithWindows};
}

std::filesystem::path defaultDataFolder() {
    const std::optional<std::filesystem::path> roaming = knownFolder(KnownFolder::RoamingAppData);
    return (roaming ? *roaming : exeFolder()) / "Koolkey";
}

std::filesystem::path exeFolder() {
    std::wstring path(kLongestWindowsPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).parent_path();
}

std::wstring environmentVariable(const wchar_t* name) {
    std::wstring value(kLongestWindowsPath, L'\0');
    value.resize(GetEnvironmentVariableW(name, value.data(), static_cast<DWORD>(value.size())));
    return value;
}

}  // namespace koolkey
