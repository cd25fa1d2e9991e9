#include "audio/vorbis/codebook.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace koolkey::vorbis {
namespace {

constexpr std::uint32_t kCodebookSync = 0x564342;
constexpr int kLongestWord = 32;
constexpr int kLongestShortWord = 10;
constexpr std::uint64_t kBytesPerEntry = 16;

std::uint32_t reverseBits(std::uint32_t bits) {
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    bits = (bits & 0x0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F);
    bits = (bits & 0x00FF00FF) << 8 | (bits >> 8 & 0x00FF00FF);
    return bits << 16 | bits >> 16;
}

float readPackedFloat(BitReader& bits) {
    const double mantissa = bits.read(21);
    const int exponent = bits.readInt(10) - 788;
    return static_cast<float>(std::ldexp(bits.readFlag() ? -mantissa : mantissa, exponent));
}

// Reads the length of each entry's word, or 0 if it has none.
bool readWordLengths(BitReader& bits, std::span<std::uint8_t> lengths) {
    const bool ordered = bits.readFlag();
    if (!ordered) {
        const bool sparse = bits.readFlag();
        for (std::uint8_t& length : lengths) {
            if (!sparse || bits.readFlag()) length = static_cast<std::uint8_t>(bits.read(5) + 1);
        }
        return !bits.exhausted();
    }
    for (int length = bits.readInt(5) + 1; !lengths.empty(); ++length) {
        const std::size_t count = bits.read(bitsFor(lengths.size()));
        if (length > kLongestWord || count > lengths.size()) return false;
        std::ranges::fill(lengths.first(count), static_cast<std::uint8_t>(length));
        lengths = lengths.subspan(count);
    }
    return !bits.exhausted();
}

// Finds the greatest number whose power of `dimensions` is at most `entries`.
std::uint32_t latticeSide(std::uint32_t entries, std::size_t dimensions) {
    const auto fits = [&](std::uint64_t side) {
        std::uint64_t points = 1;
        for (std::size_t i = 0; i < dimensions && points <= entries; ++i) points *= side;
        return points <= entries;
    };
    const auto side =
        static_cast<std::uint32_t>(std::lround(std::pow(entries, 1.0 / static_cast<double>(dimensions))));
    return fits(side) ? side : side - 1;
}

// Hands out the lowest code of each length that is still free. Taken in that order, the tree never has more
// than one free branch at any depth, and the deepest is the lowest.
class CodeTree {
public:
    // The first bit is the highest. Returns nothing if the tree is full.
    std::optional<std::uint32_t> take(int length) {
        const std::uint64_t candidates = freeDepths_ & ((std::uint64_t{2} << length) - 1);
        if (candidates == 0) return std::nullopt;
        const int found = bitsFor(candidates) - 1;
        const std::uint32_t code = branches_[found];
        freeDepths_ ^= std::uint64_t{1} << found;
        for (int depth = found + 1; depth <= length; ++depth) {
            branches_[depth] = code | std::uint32_t{1} << (kLongestWord - depth);
            freeDepths_ |= std::uint64_t{1} << depth;
        }
        return code;
    }

private:
    std::array<std::uint32_t, kLongestWord + 1> branches_{};
    std::uint64_t freeDepths_ = 1;
};

}  // namespace

std::optional<Codebook> Codebook::parse(BitReader& bits, MemoryBudget& budget) {
    if (bits.read(24) != kCodebookSync) return std::nullopt;
    Codebook book;
    book.dimensions_ = bits.read(16);
    const std::uint32_t entryCount = bits.read(24);
    if (!budget.spend(entryCount * kBytesPerEntry)) return std::nullopt;
    std::vector<std::uint8_t> lengths(entryCount);
    if (!readWordLengths(bits, lengths) || !book.assignWords(lengths) ||
        !book.parseVectors(bits, entryCount, budget)) {
        return std::nullopt;
    }
    return book;
}

bool Codebook::assignWords(std::span<const std::uint8_t> lengths) {
    const int shortBits = lengths.empty() ? 0 : std::min<int>(std::ranges::max(lengths), kLongestShortWord);
    shortWords_.resize(std::size_t{1} << shortBits);
    shortMask_ = static_cast<std::uint32_t>(shortWords_.size() - 1);
    CodeTree tree;
    for (std::uint32_t entry = 0; entry < lengths.size(); ++entry) {
        const int length = lengths[entry];
        if (length == 0) continue;
        const auto code = tree.take(length);
        if (!code) return false;
        const auto match = static_cast<Match>(entries_.size() << kLengthBits | length);
        entries_.push_back(entry);
        if (length > shortBits) {
            longWords_.push_back({*code, match});
            continue;
        }
        for (std::uint32_t next = reverseBits(*code); next <= shortMask_; next += 1U << length) {
            shortWords_[next] = match;
        }
    }
    // A book of one word gives it whatever the bits are.
    if (entries_.size() == 1) std::ranges::fill(shortWords_, Match{lengths[entries_[0]]});
    std::ranges::sort(longWords_, {}, &LongWord::code);
    return true;
}

Codebook::Match Codebook::findLongWord(std::uint32_t next) const {
    if (longWords_.empty()) return 0;
    const std::uint32_t code = reverseBits(next);
    // Find the last word that is not above the code. The search is branchless, since it cannot be predicted.
    const LongWord* word = longWords_.data();
    for (std::size_t count = longWords_.size(); count > 1; count -= count / 2) {
        word += word[count / 2].code <= code ? count / 2 : 0;
    }
    const Match length = word->match % (1 << kLengthBits);
    return (word->code ^ code) >> (kLongestWord - length) == 0 ? word->match : 0;
}

bool Codebook::parseVectors(BitReader& bits, std::uint32_t entryCount, MemoryBudget& budget) {
    const int lookupType = bits.readInt(4);
    if (lookupType == 0) return true;
    if (lookupType > 2 || dimensions_ == 0) return false;
    const bool lattice = lookupType == 1;
    const float minimum = readPackedFloat(bits);
    const float delta = readPackedFloat(bits);
    const int valueBits = bits.readInt(4) + 1;
    const bool cumulative = bits.readFlag();

    const std::uint64_t valueCount =
        lattice ? latticeSide(entryCount, dimensions_) : entryCount * dimensions_;
    if (!budget.spend((valueCount + entries_.size() * dimensions_) * sizeof(float))) return false;
    std::vector<float> values(valueCount);
    for (float& value : values) value = static_cast<float>(bits.read(valueBits)) * delta + minimum;

    vectors_.resize(entries_.size() * dimensions_);
    float* out = vectors_.data();
    const auto side = static_cast<std::uint32_t>(valueCount);
    for (const std::uint32_t entry : entries_) {
        float last = 0;
        std::uint32_t digits = entry;
        for (std::size_t i = 0; i < dimensions_; ++i, digits /= side) {
            const float value = values[lattice ? digits % side : entry * dimensions_ + i] + last;
            if (cumulative) last = value;
            *out++ = value;
        }
    }
    hasVectors_ = true;
    return !bits.exhausted();
}

}  // namespace koolkey::vorbis
