#include "workshop/new_files.h"

#include <algorithm>

#include "archive/crc32.h"
#include "store/data_folder.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolderLockName = "koolkey.lock";

bool fileHasSum(const FileSystem& disk, const fs::path& file, StreamSum sum) {
    if (const Result<FolderEntry> entry = disk.stat(file); !entry || entry->size != sum.size) return false;
    const Result<StreamSum> found = sumOf(disk.stream(file));
    return found && *found == sum;
}

}  // namespace

std::string NewFiles::add(const std::string& name, ByteStream bytes, StreamSum sum) {
    for (int number = 1;; ++number) {
        std::string tried = name;
        if (number > 1)
            tried.insert(std::min(name.rfind('.'), name.size()), " (" + std::to_string(number) + ')');
        const fs::path file = folder_ / pathFromUtf8(tried);
        if (fileHasSum(disk_, file, sum)) return tried;
        if (disk_.exists(file)) continue;
        sums_[tried] = sum;
        files_.push_back({tried, std::move(bytes)});
        return tried;
    }
}

std::string NewFiles::add(const std::string& name, const std::string& bytes) {
    return add(name, streamOfBytes(bytes), {bytes.size(), zipCrc32(bytes)});
}

NewFiles::~NewFiles() {  // NOLINT(bugprone-exception-escape)
    lock_.reset();
    // Windows refuses this while another copy holds the lock.
    static_cast<void>(disk_.remove(folder_ / kFolderLockName));
    for (; !made_.empty(); made_.pop_back()) static_cast<void>(disk_.remove(made_.back()));
}

Status NewFiles::open() {
    constexpr int kLockAttempts = 20;
    for (fs::path above = folder_; above.has_relative_path() && !disk_.exists(above);
         above = above.parent_path())
        made_.insert(made_.begin(), above);
    for (int attempt = 1;; ++attempt) {
        if (const Status created = disk_.createFolder(folder_); !created)
            return named(utf8(folder_), created.error());
        auto lock = disk_.lock(folder_ / kFolderLockName);
        if (!lock && attempt < kLockAttempts) continue;
        if (!lock) return named(utf8(folder_), lock.error());
        lock_ = std::move(*lock);
        return {};
    }
}

Status NewFiles::write() {
    const std::size_t firstFile = made_.size();
    for (const NamedStream& file : files_) {
        if (const Status written = disk_.write(made_.emplace_back(folder_ / temporaryName()), file.bytes);
            !written)
            return named(utf8(folder_ / pathFromUtf8(file.name)), written.error());
    }
    for (std::size_t i = 0; i < files_.size(); ++i) {
        const fs::path file = folder_ / pathFromUtf8(files_[i].name);
        if (const Status moved = disk_.move(made_[firstFile + i], file); !moved)
            return named(utf8(file), moved.error());
        made_[firstFile + i] = file;
    }
    made_.clear();
    return {};
}

}  // namespace koolkey
