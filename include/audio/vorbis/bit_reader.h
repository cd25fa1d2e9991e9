#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/fields.h"

// The Vorbis I decoder's names follow the specification.
namespace koolkey::vorbis {

// Counts the bits needed to write `value`: the specification's "ilog".
constexpr int bitsFor(std::size_t value) {
    return static_cast<int>(std::bit_width(value));
}

// Reads a packet's bits, the least significant first. Past the end they read as zero.
class BitReader {
public:
    explicit BitReader(std::string_view packet) : bytes_(packet.data()), size_(packet.size()) {}

    std::uint32_t peek() const {
        const std::size_t byte = position_ / 8;
        std::uint64_t word = 0;
        if (byte + sizeof word <= size_) [[likely]] {
            word = numberAt<std::uint64_t>(bytes_ + byte);
        } else {
            for (std::size_t i = size_; i > byte; --i)
                word = word << 8 | static_cast<unsigned char>(bytes_[i - 1]);
        }
        return static_cast<std::uint32_t>(word >> position_ % 8);
    }
    void skip(std::size_t count) { position_ += count; }

    // `count` is at most 32.
    std::uint32_t read(int count) {
        const auto value = static_cast<std::uint32_t>(peek() & ((std::uint64_t{1} << count) - 1));
        skip(count);
        return value;
    }
    // `count` is at most 31.
    int readInt(int count) { return static_cast<int>(read(count)); }
    bool readFlag() { return read(1) != 0; }

    bool exhausted() const { return position_ > 8 * size_; }
    // Skips the rest of an invalid packet.
    void abandon() { position_ = 8 * size_ + 1; }

private:
    const char* bytes_;
    std::size_t size_;
    std::size_t position_ = 0;
};

}  // namespace koolkey::vorbis
