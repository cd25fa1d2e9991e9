#include "win32/known_folders.h"

#include <shlobj.h>

#include <array>

#include "win32/handles.h"

namespace koolkey {

std::optional<std::filesystem::path> knownFolder(KnownFolder folder) {
    const std::array ids{FOLDERID_RoamingAppData, FOLDERID_LocalAppData, FOLDERID_Profile,
                         FOLDERID_ProgramFilesX86};
    PWSTR path = nullptr;
    const HRESULT result =
        SHGetKnownFolderPath(ids[static_cast<std::size_t>(folder)], KF_FLAG_DEFAULT, nullptr, &path);
    const auto owned = own(path, CoTaskMemFree);  // It is ours to free even after a failure.
    if (FAILED(result)) return std::nullopt;
    return std::filesystem::path(path);
}

}  // namespace koolkey
