#include "base/files.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {
namespace {

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}

    std::uint64_t size() const override { return bytes_.size(); }

    std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
        return offset < bytes_.size() ? bytes_.copy(into.data(), into.size(), offset) : 0;
    }

private:
    std::string_view bytes_;
};

}  // namespace

std::filesystem::path pathFromUtf8(std::string_view text) {
#ifdef _WIN32
    const std::u16string units = toUtf16(text);
    return std::wstring(units.begin(), units.end());
#else
    return text;
#endif
}

std::string utf8(const std::filesystem::path& path) {
#ifdef _WIN32
    return toUtf8(std::u16string(path.native().begin(), path.native().end()));
#else
    return path.native();
#endif
}

bool isNetworkPath(const std::filesystem::path& path) {
    const std::string text = utf8(path);
    return text.starts_with("\\\\") || text.starts_with("//");
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    if (isNetworkPath(path)) return path;
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(path, error);
    return error ? path : whole;
}

std::unique_ptr<ByteSource> viewBytes(std::string_view bytes) {
    return std::make_unique<MemorySource>(bytes);
}

std::string readPart(ByteSource& source, std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    bytes.resize(source.readAt(offset, bytes));
    return bytes;
}

Result<std::string> readWhole(ByteSource& source, std::uint64_t limit) {
    if (source.size() > limit) {
        return Error{msg("file.too_large", limit / kMegabyte)};
    }
    std::string bytes(source.size(), '\0');
    if (source.readAt(0, bytes) != bytes.size()) return Error{msg("file.cut_short")};
    return bytes;
}

Result<std::string> readWhole(const Result<std::unique_ptr<ByteSource>>& opened, std::uint64_t limit) {
    if (!opened) return opened.error();
    return readWhole(**opened, limit);
}

}  // namespace koolkey
