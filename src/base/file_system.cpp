#include "base/file_system.h"

#include <algorithm>
#include <utility>

namespace koolkey {

bool FileSystem::isFolder(const Path& path) const {
    const Result<FolderEntry> entry = stat(path);
    return entry && entry->isFolder;
}

Result<std::string> FileSystem::read(const Path& file, std::uint64_t limit) const {
    return readWhole(open(file), limit);
}

ByteStream FileSystem::stream(const Path& file) const {
    return [this, file](const ByteSink& sink) -> Status {
        const auto source = open(file);
        if (!source) return source.error();
        std::string piece;
        for (std::uint64_t done = 0, size = (*source)->size(); done < size; done += piece.size()) {
            piece.resize(std::min(size - done, kMegabyte / 4));
            if ((*source)->readAt(done, piece) != piece.size()) return Error{msg("file.cut_short")};
            if (Status taken = sink(piece); !taken) return taken;
        }
        return {};
    };
}

Status FileSystem::write(const Path& file, std::string_view bytes) const {
    return write(file, [bytes](const ByteSink& sink) { return sink(bytes); });
}

Status FileSystem::write(const Path& file, const ByteStream& bytes) const {
    const auto out = create(file);
    if (!out) return out.error();
    std::uint64_t size = 0;
    return bytes([&](std::string_view piece) {
        return (*out)->writeAt(std::exchange(size, size + piece.size()), piece);
    });
}

}  // namespace koolkey
