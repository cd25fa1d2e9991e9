#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/vorbis/bit_reader.h"

namespace koolkey::vorbis {

// A few bytes of header can ask for gigabytes of tables.
class MemoryBudget {
public:
    bool spend(std::uint64_t bytes) {
        spent_ += bytes;
        return !exceeded();
    }
    bool exceeded() const { return spent_ > kLimit; }

private:
    static constexpr std::uint64_t kLimit = 16 << 20;
    std::uint64_t spent_ = 0;
};

// A Huffman code whose words stand for numbers and, in some books, for vectors.
class Codebook {
public:
    static std::optional<Codebook> parse(BitReader& bits, MemoryBudget& budget);

    std::size_t dimensions() const { return dimensions_; }
    bool hasVectors() const { return hasVectors_; }

    // Returns a negative number at the end of the packet.
    int readScalar(BitReader& bits) const {
        const int word = readWord(bits);
        return word < 0 ? word : static_cast<int>(entries_[word]);
    }
    // Returns null at the end of the packet.
    const float* readVector(BitReader& bits) const {
        const int word = readWord(bits);
        return word < 0 ? nullptr : vectors_.data() + word * dimensions_;
    }

private:
    // It packs a word's number above its length in bits; 0 means no word.
    using Match = std::uint32_t;
    static constexpr int kLengthBits = 8;

    struct LongWord {
        std::uint32_t code;  // The first bit is the highest.
        Match match;
    };

    // Entries that are not used have no word, so words are numbered apart.
    int readWord(BitReader& bits) const {
        const std::uint32_t next = bits.peek();
        Match match = shortWords_[next & shortMask_];
        if (match == 0) [[unlikely]] {
            match = findLongWord(next);
            if (match == 0) bits.abandon();
        }
        bits.skip(match % (1 << kLengthBits));
        return bits.exhausted() ? -1 : static_cast<int>(match >> kLengthBits);
    }
    Match findLongWord(std::uint32_t next) const;

    bool assignWords(std::span<const std::uint8_t> lengths);
    bool parseVectors(BitReader& bits, std::uint32_t entryCount, MemoryBudget& budget);

    std::size_t dimensions_ = 0;
    bool hasVectors_ = false;
    std::uint32_t shortMask_ = 0;
    std::vector<Match> shortWords_;    // The next bits of the packet are the index.
    std::vector<LongWord> longWords_;  // Sorted.
    std::vector<std::uint32_t> entries_;
    std::vector<float> vectors_;
};

using Codebooks = std::span<const Codebook>;

// Reads a book's number. Returns null if there is no such book.
inline const Codebook* readBookNumber(BitReader& bits, Codebooks books) {
    const std::size_t number = bits.read(8);
    return number < books.size() ? &books[number] : nullptr;
}

}  // namespace koolkey::vorbis
