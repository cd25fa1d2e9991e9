#include "archive/lzma.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/fields.h"
#include "base/files.h"

namespace koolkey {
namespace {

// The probability that the next bit is 0, out of 2048.
struct BitOdds {
    std::uint16_t zero = 1024;
};

template <std::size_t Size>
using OddsRow = std::array<BitOdds, Size>;

// Past the end of its bytes it reads zeros, and overran() says so.
class RangeDecoder {
public:
    explicit RangeDecoder(std::string_view bytes) : bytes_(bytes) {
        for (int i = 0; i < 5; ++i) code_ = code_ << 8 | nextByte();
    }

    bool overran() const { return at_ > bytes_.size(); }

    unsigned bit(BitOdds& odds) {
        const std::uint32_t bound = (range_ >> 11) * odds.zero;
        const bool one = code_ >= bound;
        range_ = one ? range_ - bound : bound;
        code_ -= one ? bound : 0;
        odds.zero = static_cast<std::uint16_t>(one ? odds.zero - (odds.zero >> 5)
                                                   : odds.zero + ((2048 - odds.zero) >> 5));
        refill();
        return one ? 1 : 0;
    }

    std::uint32_t plainBits(unsigned count) {
        std::uint32_t value = 0;
        for (; count > 0; --count) {
            range_ >>= 1;
            const bool one = code_ >= range_;
            code_ -= one ? range_ : 0;
            value = value << 1 | (one ? 1 : 0);
            refill();
        }
        return value;
    }

    // Reads the highest bit first.
    template <std::size_t Size>
    unsigned tree(OddsRow<Size>& odds) {
        unsigned node = 1;
        while (node < Size) node = 2 * node + bit(odds[node]);
        return node - unsigned{Size};
    }

    unsigned reversedTree(BitOdds* odds, unsigned bits) {
        unsigned value = 0;
        for (unsigned node = 1, place = 0; place < bits; ++place) {
            const unsigned next = bit(odds[node]);
            node = 2 * node + next;
            value |= next << place;
        }
        return value;
    }

private:
    std::uint32_t nextByte() {
        return ++at_ <= bytes_.size() ? static_cast<std::uint8_t>(bytes_[at_ - 1]) : 0;
    }
    void refill() {
        if (range_ >= 1U << 24) return;
        range_ <<= 8;
        code_ = code_ << 8 | nextByte();
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::uint32_t range_ = 0xFFFFFFFF;
    std::uint32_t code_ = 0;
};

constexpr std::size_t kLzmaStates = 12;
constexpr std::size_t kLzmaPhases = 16;
constexpr unsigned kFirstStateAfterMatch = 7;
constexpr unsigned kShortestLzmaMatch = 2;
constexpr std::uint32_t kLzmaEndMarker = 0xFFFFFFFF;

struct LengthOdds {
    BitOdds notLow;
    BitOdds notMiddle;
    std::array<OddsRow<8>, kLzmaPhases> low;
    std::array<OddsRow<8>, kLzmaPhases> middle;
    OddsRow<256> high;

    unsigned read(RangeDecoder& in, std::size_t phase) {
        if (in.bit(notLow) == 0) return kShortestLzmaMatch + in.tree(low[phase]);
        return kShortestLzmaMatch +
               (in.bit(notMiddle) == 0 ? 8 + in.tree(middle[phase]) : 16 + in.tree(high));
    }
};

// The output is its own dictionary.
class LzmaDecoder {
public:
    enum class Step : std::uint8_t { Wrote, Ended, Damaged };

    LzmaDecoder(unsigned properties, std::string_view data, std::string& out)
        : in_(data),
          out_(out),
          contextBits_(properties % 9),
          literalPhaseMask_((1U << properties / 9 % 5) - 1),
          phaseMask_((1U << properties / 45) - 1),
          literals_((literalPhaseMask_ + 1) << contextBits_) {}

    // Writes one literal or match.
    Step step() {
        const std::size_t phase = out_.size() & phaseMask_;
        if (in_.bit(isMatch_[state_][phase]) == 0) {
            writeLiteral();
        } else {
            const unsigned length = in_.bit(isRepeat_[state_]) == 0 ? readMatch(phase) : readRepeat(phase);
            if (distances_[0] == kLzmaEndMarker && !in_.overran()) return Step::Ended;
            if (distances_[0] >= out_.size()) return Step::Damaged;
            for (unsigned left = length; left > 0; --left) out_ += matchedByte();
        }
        return in_.overran() ? Step::Damaged : Step::Wrote;
    }

private:
    char matchedByte() const { return out_[out_.size() - 1 - distances_[0]]; }
    void enter(unsigned afterLiteral, unsigned afterMatch) {
        state_ = state_ < kFirstStateAfterMatch ? afterLiteral : afterMatch;
    }

    void writeLiteral() {
        const unsigned previous = out_.empty() ? 0 : static_cast<std::uint8_t>(out_.back());
        OddsRow<768>& odds =
            literals_[((out_.size() & literalPhaseMask_) << contextBits_) + (previous >> (8 - contextBits_))];
        unsigned node = 1;
        if (state_ >= kFirstStateAfterMatch) {
            for (unsigned guide = static_cast<std::uint8_t>(matchedByte()); node < 256; guide <<= 1) {
                const unsigned expected = guide >> 7 & 1;
                node = 2 * node + in_.bit(odds[256 + 256 * expected + node]);
                if ((node & 1) != expected) break;
            }
        }
        while (node < 256) node = 2 * node + in_.bit(odds[node]);
        out_ += static_cast<char>(node);
        state_ = state_ < 4 ? 0 : state_ - (state_ < 10 ? 3 : 6);
    }

    // Both return the length, and leave the distance in front.
    unsigned readMatch(std::size_t phase) {
        const unsigned length = matchLengths_.read(in_, phase);
        enter(7, 10);
        distances_ = {readDistance(length), distances_[0], distances_[1], distances_[2]};
        return length;
    }

    unsigned readRepeat(std::size_t phase) {
        if (in_.bit(isOlder_[0][state_]) != 0) {
            int age = 1;
            while (age < 3 && in_.bit(isOlder_[age][state_]) != 0) ++age;
            std::rotate(distances_.begin(), distances_.begin() + age, distances_.begin() + age + 1);
        } else if (in_.bit(isLong_[state_][phase]) == 0) {
            enter(9, 11);
            return 1;
        }
        enter(8, 11);
        return repeatLengths_.read(in_, phase);
    }

    std::uint32_t readDistance(unsigned length) {
        const unsigned slot = in_.tree(slots_[std::min(length - kShortestLzmaMatch, 3U)]);
        if (slot < 4) return slot;
        const unsigned bits = slot / 2 - 1;
        const std::uint32_t base = (2 + slot % 2) << bits;
        if (slot < 14) return base + in_.reversedTree(&nearDistances_[base - slot], bits);
        const std::uint32_t coarse = in_.plainBits(bits - 4) << 4;
        return base + coarse + in_.reversedTree(alignment_.data(), 4);
    }

    RangeDecoder in_;
    std::string& out_;
    unsigned contextBits_;
    std::size_t literalPhaseMask_;
    std::size_t phaseMask_;
    unsigned state_ = 0;
    std::array<std::uint32_t, 4> distances_{};  // Each is a distance less one, the latest first.

    std::vector<OddsRow<768>> literals_;
    std::array<OddsRow<kLzmaPhases>, kLzmaStates> isMatch_;
    std::array<OddsRow<kLzmaPhases>, kLzmaStates> isLong_;
    OddsRow<kLzmaStates> isRepeat_;
    std::array<OddsRow<kLzmaStates>, 3> isOlder_;
    LengthOdds matchLengths_;
    LengthOdds repeatLengths_;
    std::array<OddsRow<64>, 4> slots_;
    OddsRow<115> nearDistances_;
    OddsRow<16> alignment_;
};

}  // namespace

Result<std::string> unpackLzma(std::string_view stream, std::size_t limit) {
    constexpr std::size_t kHeaderBytes = 13;
    constexpr unsigned kPropertyValues = 9 * 5 * 5;
    const Error damaged{msg("archive.data_damaged")};
    const Error tooLarge{msg("archive.data_too_large", limit / kMegabyte)};
    FieldReader header(stream);
    const auto properties = header.number<std::uint8_t>();
    header.number<std::uint32_t>();  // The dictionary's size.
    const auto size = header.number<std::uint64_t>();
    if (header.failed() || properties >= kPropertyValues) return damaged;
    const bool sized = size != ~std::uint64_t{0};
    if (sized && size > limit) return tooLarge;

    std::string out;
    LzmaDecoder decoder(properties, stream.substr(kHeaderBytes), out);
    auto step = LzmaDecoder::Step::Wrote;
    while (step == LzmaDecoder::Step::Wrote && out.size() < (sized ? size : limit + 1)) step = decoder.step();
    if (step == LzmaDecoder::Step::Damaged || (sized && out.size() != size)) return damaged;
    if (out.size() > limit) return tooLarge;
    return out;
}

}  // namespace koolkey
