#include "win32/windows_files.h"

#include <windows.h>

#include <algorithm>

#include "base/text.h"
#include "win32/handles.h"

namespace koolkey {
namespace {

// Virus scanners and search indexers open a new file for a moment; other copies hold the lock for a save.
constexpr DWORD kBusyFileWaitMs = 3000;
constexpr DWORD kBusyFileRetryMs = 5;

// Past this length, Windows takes a path only in the form that it does not parse.
std::wstring systemPath(const std::filesystem::path& path) {
    constexpr std::size_t kLongestPlainPath = MAX_PATH - 13;
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    if (full.size() <= kLongestPlainPath || full.starts_with(LR"(\\?\)")) return path.native();
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

// Asking for no access opens a folder too.
UniqueHandle openHandle(const std::filesystem::path& path, DWORD access, DWORD disposition,
                        DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE) {
    return ownFile(CreateFileW(systemPath(path).c_str(), access, sharing, nullptr, disposition,
                               access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL, nullptr));
}

Error fileError(DWORD code) {
    switch (code) {
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL: return {msg("file.disk_full")};
        case ERROR_ACCESS_DENIED:
        case ERROR_WRITE_PROTECT: return {msg("file.denied")};
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION: return {msg("file.in_use")};
        case ERROR_FILE_NOT_FOUND:
        case ERROR_INVALID_NAME:
        case ERROR_PATH_NOT_FOUND: return {msg("file.not_there"), true};
        default: return {msg("file.system_error", code)};
    }
}

// Repeats an attempt, which returns an error code, while it fails with one that may pass.
template <class Attempt>
Status retryWhileBusy(std::initializer_list<DWORD> passing, Attempt attempt) {
    const ULONGLONG deadline = GetTickCount64() + kBusyFileWaitMs;
    for (;; Sleep(kBusyFileRetryMs)) {
        const DWORD code = attempt();
        if (code == ERROR_SUCCESS) return {};
        if (std::ranges::find(passing, code) == passing.end() || GetTickCount64() >= deadline)
            return fileError(code);
    }
}

std::int64_t joinHalves(DWORD high, DWORD low) {
    return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

template <class FileData>
FolderEntry describeFile(const FileData& found, std::string name = {}) {
    constexpr DWORD kHiddenBySystem = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    constexpr DWORD kRecallOnDataAccess = 0x400000;  // MinGW's headers may lack the name.
    constexpr std::int64_t kTicksPerSecond = 10'000'000;
    constexpr std::int64_t kSecondsFrom1601To1970 = 11'644'473'600;
    const std::int64_t created =
        joinHalves(found.ftCreationTime.dwHighDateTime, found.ftCreationTime.dwLowDateTime);
    return {.name = std::move(name),
            .isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
            .size = static_cast<std::uint64_t>(joinHalves(found.nFileSizeHigh, found.nFileSizeLow)),
            .modified = joinHalves(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime),
            .created = created / kTicksPerSecond - kSecondsFrom1601To1970,
            .hiddenBySystem = (found.dwFileAttributes & kHiddenBySystem) == kHiddenBySystem,
            .onlineOnly = (found.dwFileAttributes & (kRecallOnDataAccess | FILE_ATTRIBUTE_OFFLINE)) != 0};
}

OVERLAPPED placeInFile(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

// One that was opened without sharing is a lock: Windows closes it however the process ends.
class OpenFile final : public ByteSource, public FileWriter, public FileLock {
public:
    explicit OpenFile(UniqueHandle file, std::uint64_t size = 0) : file_(std::move(file)), size_(size) {}

    Status writeAt(std::uint64_t offset, std::string_view bytes) override {
        for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written), offset += written) {
            OVERLAPPED place = placeInFile(offset);
            const auto piece = static_cast<DWORD>(std::min<std::uint64_t>(bytes.size(), kMegabyte));
            if (!WriteFile(file_.get(), bytes.data(), piece, &written, &place))
                return fileError(GetLastError());
            if (written == 0) return fileError(ERROR_DISK_FULL);
        }
        return {};
    }

    Status flush() override { return FlushFileBuffers(file_.get()) ? Status() : fileError(GetLastError()); }

    std::uint64_t size() const override { return size_; }

    std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
        std::size_t done = 0;
        while (done < into.size()) {
            OVERLAPPED place = placeInFile(offset + done);
            const auto piece =
                static_cast<DWORD>(std::min<std::uint64_t>(into.size() - done, 16 * kMegabyte));
            DWORD read = 0;
            if (!ReadFile(file_.get(), into.data() + done, piece, &read, &place) || read == 0) break;
            done += read;
        }
        return done;
    }

private:
    UniqueHandle file_;
    std::uint64_t size_;
};

class WindowsFileSystem final : public FileSystem {
public:
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        WIN32_FIND_DATAW found{};
        std::vector<FolderEntry> entries;
        const HANDLE first = FindFirstFileExW(systemPath(folder / L"*").c_str(), FindExInfoBasic, &found,
                                              FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
        if (first == INVALID_HANDLE_VALUE) return fileError(GetLastError());
        const auto search = own(first, FindClose);
        do {
            const std::wstring_view name = found.cFileName;
            // OneDrive's files are reparse points too, but do not stand for other files.
            const bool link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                              IsReparseTagNameSurrogate(found.dwReserved0) != 0;
            if (!link && name != L"." && name != L"..")
                entries.push_back(describeFile(found, toUtf8(std::u16string(name.begin(), name.end()))));
        } while (FindNextFileW(search.get(), &found));
        if (const DWORD code = GetLastError(); code != ERROR_NO_MORE_FILES) return fileError(code);
        return entries;
    }

    Result<FolderEntry> stat(const Path& path) const override {
        WIN32_FILE_ATTRIBUTE_DATA data{};
        if (GetFileAttributesExW(systemPath(path).c_str(), GetFileExInfoStandard, &data))
            return describeFile(data);
        return fileError(GetLastError());
    }

    bool isSameFile(const Path& a, const Path& b) const override {
        const std::wstring first = fileIdentity(a);
        return !first.empty() && first == fileIdentity(b);
    }

    Result<std::unique_ptr<ByteSource>> open(const Path& path) const override {
        UniqueHandle file = openHandle(path, GENERIC_READ, OPEN_EXISTING);
        if (LARGE_INTEGER size{}; file && GetFileSizeEx(file.get(), &size))
            return std::make_unique<OpenFile>(std::move(file), static_cast<std::uint64_t>(size.QuadPart));
        const Error cause = fileError(GetLastError());
        if (cause.notFound) return Error{msg("file.missing"), true};
        return Error{isFolder(path) ? msg("file.is_folder") : msg("file.unreadable", cause.message)};
    }

    Result<std::unique_ptr<FileWriter>> create(const Path& path) const override {
        UniqueHandle file = openHandle(path, GENERIC_WRITE, CREATE_ALWAYS);
        if (file) return std::make_unique<OpenFile>(std::move(file));
        const Error cause = fileError(GetLastError());
        return Error{msg("file.unwritable", cause.notFound ? msg("file.no_folder") : cause.message)};
    }

    Status createFolder(const Path& folder) const override {
        if (isFolder(folder)) return {};
        if (folder.has_relative_path() && folder.has_parent_path())
            static_cast<void>(createFolder(folder.parent_path()));
        if (CreateDirectoryW(systemPath(folder).c_str(), nullptr)) return {};
        if (GetLastError() == ERROR_DISK_FULL) return fileError(ERROR_DISK_FULL);
        // Another thread or copy of the game may just have made it.
        return isFolder(folder) ? Status() : Error{msg("file.folder_not_created")};
    }

    Status move(const Path& from, const Path& to) const override {
        const Result<FolderEntry> moved = stat(from);
        if (!moved) return moved.error();
        // A file that is open elsewhere gives "access denied" too, but a read-only one will not change.
        const DWORD target = GetFileAttributesW(systemPath(to).c_str());
        if (target != INVALID_FILE_ATTRIBUTES && (target & FILE_ATTRIBUTE_READONLY) != 0)
            return Error{msg("file.read_only")};
        // Only a file can replace another.
        const DWORD flags = MOVEFILE_WRITE_THROUGH | (moved->isFolder ? 0 : MOVEFILE_REPLACE_EXISTING);
        return retryWhileBusy({ERROR_SHARING_VIOLATION, ERROR_ACCESS_DENIED}, [&]() -> DWORD {
            return MoveFileExW(systemPath(from).c_str(), systemPath(to).c_str(), flags) ? ERROR_SUCCESS
                                                                                        : GetLastError();
        });
    }

    Result<bool> tryMoveFolder(const Path& from, const Path& to) const override {
        if (MoveFileExW(systemPath(from).c_str(), systemPath(to).c_str(), MOVEFILE_WRITE_THROUGH))
            return true;
        const DWORD code = GetLastError();
        if (code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED) return false;
        return fileError(code);
    }

    Status remove(const Path& path) const override {
        const auto removeWith = isFolder(path) ? RemoveDirectoryW : DeleteFileW;
        return removeWith(systemPath(path).c_str()) ? Status() : fileError(GetLastError());
    }

    Result<std::unique_ptr<FileLock>> lock(const Path& path) const override {
        UniqueHandle held;
        const Status opened = retryWhileBusy({ERROR_SHARING_VIOLATION}, [&]() -> DWORD {
            held = openHandle(path, GENERIC_WRITE, OPEN_ALWAYS, 0);
            return held ? ERROR_SUCCESS : GetLastError();
        });
        if (!opened) return opened.error();
        return std::make_unique<OpenFile>(std::move(held));
    }
};

}  // namespace

std::wstring fileIdentity(const std::filesystem::path& path) {
    const UniqueHandle opened = openHandle(path, 0, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION info{};
    if (!opened || !GetFileInformationByHandle(opened.get(), &info)) return {};
    return std::to_wstring(info.dwVolumeSerialNumber) + L' ' + std::to_wstring(info.nFileIndexHigh) + L' ' +
           std::to_wstring(info.nFileIndexLow);
}

const FileSystem& windowsFiles() {
    // It is never destroyed, since a job that was left behind at exit may still use it.
    static const FileSystem* const files = new WindowsFileSystem;
    return *files;
}

}  // namespace koolkey
