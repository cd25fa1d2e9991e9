#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/files.h"

namespace koolkey {

// These read numbers of up to four bytes. Bytes past the end count as zero.
constexpr std::uint32_t byteAt(std::string_view bytes, std::size_t offset) {
    return offset < bytes.size() ? static_cast<unsigned char>(bytes[offset]) : 0;
}
constexpr std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t width) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) value |= byteAt(bytes, offset + i) << (8 * i);
    return value;
}
constexpr std::uint32_t bigEndianAt(std::string_view bytes, std::size_t offset, std::size_t width) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) value = value << 8 | byteAt(bytes, offset + i);
    return value;
}
constexpr bool hasTextAt(std::string_view bytes, std::size_t offset, std::string_view text) {
    return offset <= bytes.size() && bytes.substr(offset).starts_with(text);
}

// A part of a file, seen through a small buffer.
class ByteWindow {
public:
    explicit ByteWindow(std::shared_ptr<ByteSource> source);

    std::uint64_t size() const { return size_; }
    // The result is shorter than `count` at the end or on a fault, and is valid until the next call.
    std::string_view at(std::uint64_t offset, std::size_t count);
    // Returns the first offset in [from, before) at which `text` starts, or `before`.
    std::uint64_t find(std::string_view text, std::uint64_t from, std::uint64_t before);
    // Hides everything else, and makes `offset` the new 0.
    void narrow(std::uint64_t offset, std::uint64_t count);
    // Returns a window on the bytes in [from, before). The two must be used on one thread.
    ByteWindow part(std::uint64_t from, std::uint64_t before) const;

private:
    std::shared_ptr<ByteSource> source_;
    std::uint64_t origin_ = 0;
    std::uint64_t size_;
    std::string buffer_;
    std::uint64_t bufferStart_ = 0;  // It is an offset in the source.
};

}  // namespace koolkey
