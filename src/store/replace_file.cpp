#include "store/replace_file.h"

#include <utility>

#include "store/data_folder.h"

namespace koolkey {
namespace {

Status writeDurably(const FileSystem& files, const std::filesystem::path& file, const ByteStream& bytes) {
    const auto out = files.create(file);
    if (!out) return out.error();
    std::uint64_t size = 0;
    const Status written = bytes([&](std::string_view piece) {
        return (*out)->writeAt(std::exchange(size, size + piece.size()), piece);
    });
    return written ? (*out)->flush() : written;
}

}  // namespace

Status replaceFile(const FileSystem& files, const std::filesystem::path& file, const ByteStream& bytes) {
    // It lies beside the file, since only a move within one volume is a single step.
    const std::filesystem::path temporary = file.parent_path() / temporaryName();
    Status status = files.createFolder(file.parent_path());
    if (status) status = writeDurably(files, temporary, bytes);
    if (status) status = files.move(temporary, file);
    if (!status) static_cast<void>(files.remove(temporary));
    return status;
}

}  // namespace koolkey
