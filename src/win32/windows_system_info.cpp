#include "win32/windows_system_info.h"

#include <windows.h>

#include <array>
#include <map>

#include "win32/handles.h"
#include "win32/known_folders.h"
#include "win32/wide.h"
#include "win32/windows_platform.h"

namespace koolkey {
namespace {

std::string registryText(RegistryRoot root, const std::string& key, const std::string& name) {
    const HKEY top = root == RegistryRoot::Classes ? HKEY_CLASSES_ROOT
                     : root == RegistryRoot::User  ? HKEY_CURRENT_USER
                                                   : HKEY_LOCAL_MACHINE;
    HKEY opened = nullptr;
    const REGSAM view = root == RegistryRoot::Machine32 ? KEY_WOW64_32KEY : 0;
    if (RegOpenKeyExW(top, widen(key).c_str(), 0, KEY_QUERY_VALUE | view, &opened) != ERROR_SUCCESS)
        return {};
    const auto owned = own(opened, RegCloseKey);
    std::array<wchar_t, 2048> text{};
    auto bytes = static_cast<DWORD>(sizeof text);
    // RegGetValue ends the text with a null, and expands %VARIABLES% in it.
    const LSTATUS status =
        RegGetValueW(owned.get(), nullptr, widen(name).c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
    return status == ERROR_SUCCESS ? narrow(text.data()) : std::string();
}

// `types` keeps what Windows has said of each drive.
bool isOnLocalDrive(const std::filesystem::path& path, std::map<wchar_t, UINT>& types) {
    std::wstring_view text = path.native();
    if (text.starts_with(LR"(\\?\)")) text.remove_prefix(4);
    if (text.size() < 2 || text[1] != L':') return false;
    const auto [type, isNew] = types.try_emplace(text[0]);
    if (isNew) type->second = GetDriveTypeW((std::wstring(text.substr(0, 2)) + L'\\').c_str());
    return type->second == DRIVE_FIXED || type->second == DRIVE_REMOVABLE || type->second == DRIVE_RAMDISK;
}

}  // namespace

SystemInfo windowsSystemInfo() {
    const auto folder = [](KnownFolder which) { return knownFolder(which).value_or(SystemInfo::Path()); };
    return {.roamingData = folder(KnownFolder::RoamingAppData),
            .localData = folder(KnownFolder::LocalAppData),
            .userProfile = folder(KnownFolder::UserProfile),
            .programFilesX86 = folder(KnownFolder::ProgramFilesX86),
            .games = LR"(C:\Games)",
            .userName = narrow(environmentVariable(L"USERNAME")),
            .registry = registryText,
            .isAtHand = [types = std::map<wchar_t, UINT>()](const auto& path) mutable {
                return isOnLocalDrive(path, types);
            }};
}

}  // namespace koolkey
