#include "audio/flac/frame.h"

#include <algorithm>
#include <array>
#include <utility>

namespace koolkey::flac {
namespace {

constexpr int kConstantType = 0;
constexpr int kVerbatimType = 1;
constexpr int kFirstFixedType = 8;
constexpr int kFirstLinearType = 32;
constexpr std::size_t kHighestFixedOrder = 4;
constexpr std::size_t kHighestLinearOrder = 32;

struct Predictor {
    std::array<std::int64_t, kHighestLinearOrder> weights{};  // The latest sample's weight comes first.
    int shift = 0;
};

constexpr Predictor kFixedPredictors[] = {{}, {{1}}, {{2, -1}}, {{3, -3, 1}}, {{4, -6, 4, -1}}};

void readPlainSamples(BitReader& bits, int bitDepth, std::span<std::int64_t> samples) {
    for (std::int64_t& sample : samples) sample = bits.readSigned(bitDepth);
}

void readRiceCodes(BitReader& stream, int parameter, std::span<std::int64_t> residual) {
    BitReader bits = stream;  // A copy stays in registers.
    for (std::int64_t& value : residual) {
        const std::uint64_t high = bits.readUnary();
        const std::uint64_t folded = high << parameter | bits.read(parameter);
        value = static_cast<std::int64_t>(folded >> 1) ^ -static_cast<std::int64_t>(folded & 1);
    }
    stream = bits;
}

// Fills all but the first `order` samples.
bool readResidual(BitReader& bits, std::size_t order, std::span<std::int64_t> samples) {
    const int method = bits.readInt(2);
    const std::size_t partitions = std::size_t{1} << bits.readInt(4);
    const std::size_t size = samples.size() / partitions;
    if (method > 1 || size * partitions != samples.size() || size < order) return false;
    const int parameterBits = 4 + method;
    const int escape = (1 << parameterBits) - 1;
    for (std::size_t i = 0; i < partitions && !bits.exhausted(); ++i) {
        const std::span<std::int64_t> part = samples.subspan(i * size, size).subspan(i == 0 ? order : 0);
        if (const int parameter = bits.readInt(parameterBits); parameter == escape) {
            readPlainSamples(bits, bits.readInt(5), part);
        } else {
            readRiceCodes(bits, parameter, part);
        }
    }
    return true;
}

// Sums are unsigned, since a damaged frame overflows them. A constant order lets the compiler unroll them.
template <std::size_t Order>
void addPrediction(const Predictor& predictor, std::span<std::int64_t> samples) {
    const Predictor own = predictor;
    for (std::size_t i = Order; i < samples.size(); ++i) {
        std::uint64_t sum = 0;
        for (std::size_t back = Order; back > 0; --back) {
            sum += static_cast<std::uint64_t>(own.weights[back - 1]) *
                   static_cast<std::uint64_t>(samples[i - back]);
        }
        const auto predicted = static_cast<std::uint64_t>(static_cast<std::int64_t>(sum) >> own.shift);
        samples[i] = static_cast<std::int64_t>(static_cast<std::uint64_t>(samples[i]) + predicted);
    }
}

template <std::size_t... Orders>
constexpr auto predictionsOf(std::index_sequence<Orders...> /*orders*/) {
    return std::array{addPrediction<Orders>...};
}

bool readLinearPredictor(BitReader& bits, std::size_t order, Predictor& predictor) {
    constexpr int kForbiddenPrecision = 16;
    const int precision = bits.readInt(4) + 1;
    predictor.shift = static_cast<int>(bits.readSigned(5));
    readPlainSamples(bits, precision, std::span(predictor.weights).first(order));
    return precision != kForbiddenPrecision && predictor.shift >= 0;
}

bool readPredictedSamples(BitReader& bits, int type, int bitDepth, std::span<std::int64_t> samples) {
    static constexpr auto kByOrder = predictionsOf(std::make_index_sequence<kHighestLinearOrder + 1>());
    const bool linear = type >= kFirstLinearType;
    const auto order =
        static_cast<std::size_t>(linear ? type - kFirstLinearType + 1 : type - kFirstFixedType);
    if (order > samples.size() || (!linear && order > kHighestFixedOrder)) return false;
    readPlainSamples(bits, bitDepth, samples.first(order));
    Predictor predictor = kFixedPredictors[linear ? 0 : order];
    if (linear && !readLinearPredictor(bits, order, predictor)) return false;
    if (!readResidual(bits, order, samples)) return false;
    kByOrder[order](predictor, samples);
    return true;
}

}  // namespace

bool readSubframe(BitReader& bits, int bitDepth, std::span<std::int64_t> samples) {
    if (bits.read(1) != 0) return false;
    const int type = bits.readInt(6);
    const std::uint64_t wasted = bits.read(1) != 0 ? bits.readUnary() + 1 : 0;
    if (std::cmp_greater_equal(wasted, bitDepth)) return false;
    bitDepth -= static_cast<int>(wasted);
    if (type == kConstantType) {
        std::ranges::fill(samples, bits.readSigned(bitDepth));
    } else if (type == kVerbatimType) {
        readPlainSamples(bits, bitDepth, samples);
    } else if (type < kFirstFixedType || !readPredictedSamples(bits, type, bitDepth, samples)) {
        return false;
    }
    if (wasted > 0) {
        for (std::int64_t& sample : samples) sample <<= wasted;
    }
    return true;
}

}  // namespace koolkey::flac
