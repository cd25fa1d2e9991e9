#include "store/data_folder.h"

#include <algorithm>
#include <chrono>
#include <random>

#include "aside_name.h"
#include "base/hash.h"
#include "store/replace_file.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryStart = "unfinished-";
constexpr std::string_view kTemporaryEnd = ".tmp";
constexpr std::chrono::hours kTemporaryLifetime{24};

}  // namespace

std::string temporaryName() {
    std::random_device random;
    const std::uint64_t number = std::uint64_t{random()} << 32 | random();
    return std::string(kTemporaryStart) + formatHex(number) + std::string(kTemporaryEnd);
}

bool isTemporaryName(std::string_view name) {
    return name.starts_with(kTemporaryStart) && name.ends_with(kTemporaryEnd);
}

DataFolder::DataFolder(const fs::path& root, Platform platform)
    : root_(absolutePath(root)), platform_(std::move(platform)) {}

Status DataFolder::checkWritable() const {
    // No flush: this runs at every start.
    const fs::path probe = root_ / temporaryName();
    const bool writable = files().createFolder(root_) && files().write(probe, "Koolkey");
    remove(probe);
    if (writable) return {};
    return named(utf8(root_), Error{msg("file.data_folder_unwritable")});
}

Status DataFolder::save(const fs::path& file, std::string_view bytes) const {
    return replaceFile(files(), file, [bytes](const ByteSink& sink) { return sink(bytes); });
}

Result<std::unique_ptr<FileLock>> DataFolder::lock() const {
    if (const Status made = files().createFolder(root_); !made) return made.error();
    return files().lock(root_ / "lock");
}

Status DataFolder::setAside(const fs::path& file, Warnings& warnings) const {
    const fs::path aside = asideNameOf(files(), file);
    if (!files().move(file, aside)) return Error{msg("file.not_set_aside")};
    warnings.push_back(msg("file.set_aside", utf8(file), utf8(aside.filename())));
    return {};
}

void DataFolder::removeStaleTemporaries(const fs::path& folder, const StopToken& stop) const {
    const Result<std::vector<FolderEntry>> entries = files().list(folder);
    if (!entries) return;
    const auto staleBefore = std::chrono::system_clock::now().time_since_epoch() - kTemporaryLifetime;
    for (const FolderEntry& entry : *entries) {
        if (!isTemporaryName(entry.name)) continue;
        if (entry.created >= std::chrono::duration_cast<std::chrono::seconds>(staleBefore).count()) continue;
        remove(folder / pathFromUtf8(entry.name), stop);
    }
}

bool DataFolder::remove(const fs::path& path, const StopToken& stop) const {
    if (const Status removed = files().remove(path); removed || removed.error().notFound) return true;

    const Result<std::vector<FolderEntry>> entries = files().list(path);
    const auto removeEntry = [&](const FolderEntry& entry) {
        return !stop.stopRequested() && remove(path / pathFromUtf8(entry.name), stop);
    };
    return entries && std::ranges::all_of(*entries, removeEntry) && files().remove(path);
}

}  // namespace koolkey
