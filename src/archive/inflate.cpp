#include "archive/inflate.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/fields.h"

namespace koolkey {
namespace {

constexpr std::size_t kPackedPiece = std::size_t{64} << 10;
constexpr std::size_t kUnpackedPiece = std::size_t{256} << 10;
constexpr std::size_t kFurthestMatch = 32768;
constexpr unsigned kLongestMatch = 258;
constexpr int kEndOfBlock = 256;
constexpr int kLiteralSymbols = 288;
constexpr int kDistanceSymbols = 32;
constexpr int kLastLengthSymbol = 285;
constexpr int kLastDistanceSymbol = 29;

// Reads bits, the least significant first. Past the end come zeros, and overran() says so.
class PackedBits {
public:
    explicit PackedBits(PackedBytes packed)
        : unread_(packed), buffer_(std::min<std::uint64_t>(packed.size, kPackedPiece)) {}

    // Makes at least 56 bits ready: enough for a length and a distance.
    void refill() {
        if (piece_.size() < sizeof bits_) return refillByBytes();
        const int bytes = (63 - count_) / 8;
        bits_ |= numberAt<std::uint64_t>(piece_.data()) << count_;
        piece_.remove_prefix(bytes);
        count_ += 8 * bytes;
    }
    unsigned peek(int count) const { return static_cast<unsigned>(bits_) & ((1U << count) - 1); }
    unsigned take(int count) {
        const unsigned value = peek(count);
        bits_ >>= count;
        count_ -= count;
        return value;
    }
    void skipToByte() { take(count_ % 8); }
    bool overran() const { return count_ < padding_; }

private:
    void refillByBytes() {
        for (; count_ < 56; count_ += 8) {
            if (piece_.empty()) readPiece();
            if (piece_.empty()) {
                padding_ += 8;
                continue;
            }
            bits_ |= std::uint64_t{static_cast<std::uint8_t>(piece_.front())} << count_;
            piece_.remove_prefix(1);
        }
    }

    void readPiece() {
        const std::size_t wanted = std::min<std::uint64_t>(unread_.size, buffer_.size());
        if (wanted == 0) return;
        piece_ = {buffer_.data(), unread_.source.readAt(unread_.offset, {buffer_.data(), wanted})};
        unread_.offset += wanted;
        unread_.size = piece_.size() == wanted ? unread_.size - wanted : 0;
    }

    PackedBytes unread_;
    std::vector<char> buffer_;
    std::string_view piece_;
    std::uint64_t bits_ = 0;
    int count_ = 0;
    int padding_ = 0;
};

// A canonical Huffman code. Short codes are looked up, and the rare long ones counted out.
class DeflateCode {
public:
    static constexpr int kNoSymbol = kLiteralSymbols;

    // Returns false if the lengths ask for more codes than there are.
    bool assign(std::span<const std::uint8_t> lengths) {
        counts_ = {};
        quick_ = {};
        for (const std::uint8_t length : lengths) ++counts_[length];
        counts_[0] = 0;
        for (int length = 1; length <= kLongestCode; ++length) {
            firstCodes_[length] = (firstCodes_[length - 1] + counts_[length - 1]) << 1;
            firstPlaces_[length] = firstPlaces_[length - 1] + counts_[length - 1];
            if (firstCodes_[length] + counts_[length] > 1U << length) return false;
        }
        PerLength placed{};
        for (unsigned symbol = 0; symbol < lengths.size(); ++symbol) {
            const int length = lengths[symbol];
            if (length == 0) continue;
            const unsigned rank = placed[length]++;
            symbols_[firstPlaces_[length] + rank] = static_cast<std::uint16_t>(symbol);
            if (length <= kQuickBits) addQuick(symbol, firstCodes_[length] + rank, length);
        }
        return true;
    }

    int decode(PackedBits& bits) const {
        if (const unsigned quick = quick_[bits.peek(kQuickBits)]) {
            bits.take(static_cast<int>(quick & 0xF));
            return static_cast<int>(quick >> 4);
        }
        unsigned code = 0;
        for (int length = 1; length <= kLongestCode; ++length) {
            code = code << 1 | bits.take(1);
            const unsigned rank = code - firstCodes_[length];
            if (rank < counts_[length]) return symbols_[firstPlaces_[length] + rank];
        }
        return kNoSymbol;
    }

private:
    static constexpr int kLongestCode = 15;
    static constexpr int kQuickBits = 10;
    using PerLength = std::array<unsigned, kLongestCode + 1>;

    void addQuick(unsigned symbol, unsigned code, int length) {
        // Codes are packed from their highest bit.
        unsigned reversed = 0;
        for (int bit = 0; bit < length; ++bit) reversed = reversed << 1 | (code >> bit & 1);
        for (; reversed < quick_.size(); reversed += 1U << length) {
            quick_[reversed] = static_cast<std::uint16_t>(symbol << 4 | length);
        }
    }

    PerLength counts_{};
    PerLength firstCodes_{};
    PerLength firstPlaces_{};
    std::array<std::uint16_t, kLiteralSymbols> symbols_{};
    std::array<std::uint16_t, 1U << kQuickBits> quick_{};
};

struct BlockCodes {
    DeflateCode literals;
    DeflateCode distances;
};

BlockCodes makeFixedCodes() {
    std::array<std::uint8_t, kLiteralSymbols> lengths{};
    for (int symbol = 0; symbol < kLiteralSymbols; ++symbol) {
        lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : (symbol < 256 ? 9 : 7);
    }
    BlockCodes codes;
    codes.literals.assign(lengths);
    lengths.fill(5);
    codes.distances.assign(std::span(lengths).first(kDistanceSymbols));
    return codes;
}

// The lengths of a block's two codes are themselves packed with a third.
bool readBlockCodes(PackedBits& bits, BlockCodes& codes) {
    constexpr std::array<int, 19> kOrder{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    const std::size_t literals = 257 + bits.take(5);
    const std::size_t total = literals + 1 + bits.take(5);
    const std::size_t given = 4 + bits.take(4);
    std::array<std::uint8_t, kOrder.size()> lengthLengths{};
    for (const int symbol : std::span(kOrder).first(given)) {
        bits.refill();
        lengthLengths[symbol] = static_cast<std::uint8_t>(bits.take(3));
    }
    DeflateCode lengthCode;
    if (!lengthCode.assign(lengthLengths)) return false;

    std::array<std::uint8_t, kLiteralSymbols + kDistanceSymbols> lengths{};
    for (std::size_t at = 0; at < total;) {
        bits.refill();
        const int symbol = lengthCode.decode(bits);
        if (symbol < 16) {
            lengths[at++] = static_cast<std::uint8_t>(symbol);
            continue;
        }
        if (symbol == DeflateCode::kNoSymbol || (symbol == 16 && at == 0)) return false;
        const unsigned run = symbol == 18 ? 11 + bits.take(7) : 3 + bits.take(symbol == 16 ? 2 : 3);
        if (at + run > total) return false;
        if (symbol == 16) std::fill_n(&lengths[at], run, std::uint8_t{lengths[at - 1]});
        at += run;
    }
    return codes.literals.assign(std::span(lengths).first(literals)) &&
           codes.distances.assign(std::span(lengths).subspan(literals, total - literals));
}

// Lengths and distances share a scheme: each group of symbols has one more extra bit than the last.
unsigned readGroupedValue(PackedBits& bits, unsigned symbol, unsigned groupSize) {
    if (symbol < 2 * groupSize) return symbol;
    const int extraBits = static_cast<int>(symbol / groupSize) - 1;
    return ((groupSize + symbol % groupSize) << extraBits) + bits.take(extraBits);
}

class Inflater {
public:
    Inflater(PackedBytes packed, std::uint64_t size, const ByteSink& sink)
        : bits_(packed),
          sink_(sink),
          owed_(size),
          flushAt_(std::min<std::uint64_t>(size + 1, kUnpackedPiece)),
          window_(flushAt_ + kLongestMatch) {}

    Status run() {
        bool sound = true;
        for (bool last = false; sound && !last;) {
            bits_.refill();
            last = bits_.take(1) != 0;
            sound = readBlock(bits_.take(2)) && !bits_.overran();
        }
        if (sound && flush() && owed_ == 0) return {};
        return sinkStatus_ ? Error{msg("archive.data_damaged")} : sinkStatus_.error();
    }

private:
    bool readBlock(unsigned type) {
        static const BlockCodes fixedCodes = makeFixedCodes();
        if (type == 0) return readStored();
        if (type == 1) return readCoded(fixedCodes);
        return type == 2 && readBlockCodes(bits_, codes_) && readCoded(codes_);
    }

    bool readStored() {
        bits_.skipToByte();
        const unsigned size = bits_.take(16);
        if ((size ^ bits_.take(16)) != 0xFFFF) return false;
        for (unsigned i = 0; i < size; ++i) {
            if (!prepare()) return false;
            window_[filled_++] = static_cast<char>(bits_.take(8));
        }
        return true;
    }

    bool readCoded(const BlockCodes& codes) {
        while (prepare()) {
            const int symbol = codes.literals.decode(bits_);
            if (symbol == kEndOfBlock) return true;
            if (symbol < kEndOfBlock) {
                window_[filled_++] = static_cast<char>(symbol);
            } else if (symbol > kLastLengthSymbol || !copyMatch(symbol, codes.distances)) {
                return false;
            }
        }
        return false;
    }

    bool copyMatch(int lengthSymbol, const DeflateCode& distances) {
        const unsigned length = lengthSymbol == kLastLengthSymbol
                                    ? kLongestMatch
                                    : 3 + readGroupedValue(bits_, lengthSymbol - kEndOfBlock - 1, 4);
        const int distanceSymbol = distances.decode(bits_);
        if (distanceSymbol > kLastDistanceSymbol) return false;
        const std::size_t distance = 1 + readGroupedValue(bits_, distanceSymbol, 2);
        if (distance > filled_) return false;
        // A match may run into its own output, so each piece is no longer than what exists by then.
        const char* from = &window_[filled_ - distance];
        for (std::size_t done = 0; done < length;) {
            const std::size_t piece = std::min<std::size_t>(length - done, distance + done);
            std::memcpy(&window_[filled_ + done], from, piece);
            done += piece;
        }
        filled_ += length;
        return true;
    }

    // Readies the bits and the room for one symbol.
    bool prepare() {
        bits_.refill();
        return !bits_.overran() && (filled_ < flushAt_ || flush());
    }

    bool flush() {
        const std::string_view fresh(window_.data() + kept_, filled_ - kept_);
        if (fresh.size() > owed_) return false;
        owed_ -= fresh.size();
        sinkStatus_ = sink_(fresh);
        kept_ = std::min(filled_, kFurthestMatch);
        std::memmove(window_.data(), window_.data() + filled_ - kept_, kept_);
        filled_ = kept_;
        return static_cast<bool>(sinkStatus_);
    }

    PackedBits bits_;
    const ByteSink& sink_;
    Status sinkStatus_;
    BlockCodes codes_;
    std::uint64_t owed_;
    std::size_t flushAt_;
    std::vector<char> window_;
    std::size_t kept_ = 0;  // The sink has had these bytes; they stay for matches.
    std::size_t filled_ = 0;
};

}  // namespace

Status inflate(PackedBytes packed, std::uint64_t unpackedSize, const ByteSink& sink) {
    return Inflater(packed, unpackedSize, sink).run();
}

}  // namespace koolkey
