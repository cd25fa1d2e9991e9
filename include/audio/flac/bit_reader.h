#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/fields.h"

namespace koolkey::flac {

// Reads bits, the most significant first. Past the end they read as zero.
class BitReader {
public:
    // At least this many of peek()'s bits come from the stream.
    static constexpr int kMostBits = 57;

    explicit BitReader(std::string_view bytes) : bytes_(bytes.data()), size_(bytes.size()) {}

    // Returns the next bits, aligned to the top.
    std::uint64_t peek() const {
        const std::size_t byte = position_ / 8;
        std::uint64_t word = 0;
        if (byte + sizeof word <= size_) [[likely]] {
            word = withBytesReversed(numberAt<std::uint64_t>(bytes_ + byte));
        } else {
            for (std::size_t i = byte; i < byte + sizeof word; ++i)
                word = word << 8 | (i < size_ ? static_cast<unsigned char>(bytes_[i]) : 0U);
        }
        return word << position_ % 8;
    }
    void skip(std::size_t count) { position_ += count; }

    // `count` is from 0 to kMostBits.
    std::uint64_t read(int count) {
        const std::uint64_t value = peek() >> 1 >> (63 - count);
        skip(count);
        return value;
    }
    std::int64_t readSigned(int count) {
        const std::int64_t value = count == 0 ? 0 : static_cast<std::int64_t>(peek()) >> (64 - count);
        skip(count);
        return value;
    }
    int readInt(int count) { return static_cast<int>(read(count)); }

    // Counts the zeros before the next one, and consumes that too.
    std::uint64_t readUnary() {
        for (std::uint64_t zeros = 0;; zeros += kMostBits) {
            if (const int run = std::countl_zero(peek()); run < kMostBits) {
                skip(run + 1);
                return zeros + run;
            }
            skip(kMostBits);
            if (exhausted()) return zeros;
        }
    }

    // A partly read byte counts.
    std::size_t bytesRead() const { return (position_ + 7) / 8; }
    bool exhausted() const { return position_ > 8 * size_; }

private:
    // Compilers make one instruction of this.
    static std::uint64_t withBytesReversed(std::uint64_t word) {
        word = (word & 0x00FF00FF00FF00FF) << 8 | (word >> 8 & 0x00FF00FF00FF00FF);
        word = (word & 0x0000FFFF0000FFFF) << 16 | (word >> 16 & 0x0000FFFF0000FFFF);
        return word << 32 | word >> 32;
    }

    const char* bytes_;
    std::size_t size_;
    std::size_t position_ = 0;
};

}  // namespace koolkey::flac
