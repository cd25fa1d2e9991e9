#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

namespace koolkey {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20;

// Never go between a path and a std::string any other way: Windows would use the ANSI code page. Half a
// surrogate pair, which NTFS allows in a name, survives the round trip.
std::filesystem::path pathFromUtf8(std::string_view text);
std::string utf8(const std::filesystem::path& path);

// It starts with two slashes, of which MinGW's std::filesystem::absolute and lexically_normal drop one.
bool isNetworkPath(const std::filesystem::path& path);
// A network path stays as it is.
std::filesystem::path absolutePath(const std::filesystem::path& path);

// Bytes that can be read in any order, by one thread at a time.
class ByteSource {
public:
    virtual ~ByteSource() = default;
    virtual std::uint64_t size() const = 0;
    // Returns how many bytes were read: fewer than asked at the end or on a fault.
    virtual std::size_t readAt(std::uint64_t offset, std::span<char> into) = 0;
};

// Takes bytes a piece at a time. An error ends whatever feeds it.
using ByteSink = std::function<Status(std::string_view piece)>;
// Hands all of its bytes to the sink.
using ByteStream = std::function<Status(const ByteSink& sink)>;

// The bytes must outlive the source.
std::unique_ptr<ByteSource> viewBytes(std::string_view bytes);

// Shorter than asked at the end or on a fault.
std::string readPart(ByteSource& source, std::uint64_t offset, std::size_t size);
// Anything larger than `limit` bytes is refused before it is read.
Result<std::string> readWhole(ByteSource& source, std::uint64_t limit);
Result<std::string> readWhole(const Result<std::unique_ptr<ByteSource>>& opened, std::uint64_t limit);

}  // namespace koolkey
