#include "win32/known_folders.h"

#include <shlobj.h>

#include <array>

#include "win32/handles.h"

namespace koolkey {

std::optional<std::filesystem::path> knownFolder(KnownFolder folder) {
    const std::array ids{FOLDERID_RoamingAppData, FOLDERID_LocalAppData, FOLDERID_Profile,
                         FOLDERID_ProgramFilesX86, FOLDERID_Music};
    // The Music folder may lie on a network that is slow to answer.
    const DWORD flags = folder == KnownFolder::Music ? KF_FLAG_DONT_VERIFY : KF_FLAG_DEFAULT;
    PWSTR path = nullptr;
    const HRESULT result = SHGetKnownFolderPath(ids[static_cast<std::size_t>(folder)], flags, nullptr, &path);
    const auto owned = own(path, CoTaskMemFree);  // It is ours to free even after a failure.
    if (FAILED(result)) return std::nullopt;
    return std::filesystem::path(path);
}

}  // namespace koolkey
