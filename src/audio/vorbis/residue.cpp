#include "audio/vorbis/residue.h"

#include <xmmintrin.h>

#include <algorithm>
#include <cstring>

#include "audio/codecs/block_decoder.h"

namespace koolkey::vorbis {
namespace {

// Most of a packet's bits go through this loop. Its own copy of the reader can stay in registers.
template <std::size_t Dimensions>
void addVectorsOf(BitReader& packet, const Codebook& book, float* values, std::size_t count) {
    BitReader bits = packet;
    for (const float* end = values + count; values != end; values += Dimensions) {
        const float* vector = book.readVector(bits);
        if (!vector) break;
        std::array<float, Dimensions> sum;
        for (std::size_t i = 0; i < Dimensions; ++i) sum[i] = values[i] + vector[i];
        std::memcpy(values, sum.data(), sizeof sum);
    }
    packet = bits;
}

void addVectors(BitReader& bits, const Codebook& book, float* values, std::size_t count) {
    const std::size_t dimensions = book.dimensions();
    if (dimensions == 1) return addVectorsOf<1>(bits, book, values, count);
    if (dimensions == 2 && count % 2 == 0) return addVectorsOf<2>(bits, book, values, count);
    if (dimensions == 4 && count % 4 == 0) return addVectorsOf<4>(bits, book, values, count);
    if (dimensions == 8 && count % 8 == 0) return addVectorsOf<8>(bits, book, values, count);
    for (std::size_t done = 0; done < count;) {
        const float* vector = book.readVector(bits);
        if (!vector) return;
        for (std::size_t i = 0; i < dimensions && done < count; ++i) values[done++] += vector[i];
    }
}

// Residue 0 spreads each vector over the whole partition.
void addSpreadVectors(BitReader& bits, const Codebook& book, float* values, std::size_t count) {
    const std::size_t step = count / book.dimensions();
    for (std::size_t first = 0; first < step; ++first) {
        const float* vector = book.readVector(bits);
        if (!vector) return;
        for (std::size_t i = 0; i < book.dimensions(); ++i) values[first + i * step] += vector[i];
    }
}

void deinterleave(const float* values, std::span<const Residue::Channel> channels, std::size_t size) {
    if (channels.size() == 2) {
        for (std::size_t i = 0; i < size; i += 4, values += 8) {
            const __m128 low = _mm_loadu_ps(values);
            const __m128 high = _mm_loadu_ps(values + 4);
            _mm_storeu_ps(channels[0].spectrum + i, _mm_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
            _mm_storeu_ps(channels[1].spectrum + i, _mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
        }
        return;
    }
    for (std::size_t i = 0; i < size; ++i) {
        for (const Residue::Channel& channel : channels) channel.spectrum[i] = *values++;
    }
}

}  // namespace

std::optional<Residue> Residue::parse(BitReader& bits, Codebooks books) {
    Residue residue;
    residue.type_ = bits.readInt(16);
    residue.begin_ = bits.read(24);
    residue.end_ = bits.read(24);
    residue.partitionSize_ = bits.read(24) + 1;
    residue.books_.resize(bits.read(6) + 1);
    residue.classBook_ = readBookNumber(bits, books);
    if (residue.type_ > 2 || !residue.classBook_ || residue.classBook_->dimensions() == 0)
        return std::nullopt;

    std::vector<std::uint32_t> cascades(residue.books_.size());
    for (std::uint32_t& cascade : cascades) {
        cascade = bits.read(3);
        if (bits.readFlag()) cascade |= bits.read(5) << 3;
        residue.passes_ = std::max(residue.passes_, bitsFor(cascade));
    }
    for (std::size_t kind = 0; kind < cascades.size(); ++kind) {
        for (int pass = 0; pass < kMostPasses; ++pass) {
            if (!(cascades[kind] >> pass & 1)) continue;
            const Codebook* book = readBookNumber(bits, books);
            if (!book || !book->hasVectors()) return std::nullopt;
            residue.books_[kind][pass] = book;
        }
    }
    return residue;
}

void Residue::read(BitReader& bits, std::span<const Channel> channels, std::size_t size,
                   Scratch& scratch) const {
    std::array<float*, kMostAudioChannels> coded{};
    std::size_t count = 0;
    for (const Channel& channel : channels) {
        if (channel.coded) coded[count++] = channel.spectrum;
    }
    if (count == 0) return;
    if (type_ != 2) return readVectors(bits, std::span(coded).first(count), size, scratch.classes);

    // Residue 2 codes all the channels as one vector.
    scratch.interleaved.resize(std::max(scratch.interleaved.size(), size * channels.size()));
    float* const all = scratch.interleaved.data();
    std::memset(all, 0, size * channels.size() * sizeof(float));
    readVectors(bits, {&all, 1}, size * channels.size(), scratch.classes);
    deinterleave(all, channels, size);
}

void Residue::readVectors(BitReader& bits, std::span<float* const> vectors, std::size_t size,
                          std::vector<std::uint8_t>& classes) const {
    const std::size_t end = std::min(end_, size);
    const std::size_t partitions = end > begin_ ? (end - begin_) / partitionSize_ : 0;
    const std::size_t group = classBook_->dimensions();
    const std::size_t stride = partitions + group;
    classes.resize(std::max(classes.size(), vectors.size() * stride));

    for (int pass = 0; pass < passes_; ++pass) {
        for (std::size_t partition = 0, classified = 0; partition < partitions; ++partition) {
            if (pass == 0 && partition == classified) {
                for (std::size_t v = 0; v < vectors.size(); ++v) {
                    if (!readClasses(bits, {&classes[v * stride + partition], group})) return;
                }
                classified += group;
            }
            for (std::size_t v = 0; v < vectors.size(); ++v) {
                const Codebook* book = books_[classes[v * stride + partition]][pass];
                if (book && !readPartition(bits, *book, vectors[v] + begin_ + partition * partitionSize_))
                    return;
            }
        }
    }
}

// One word holds the classes of several partitions, as digits.
bool Residue::readClasses(BitReader& bits, std::span<std::uint8_t> classes) const {
    const int word = classBook_->readScalar(bits);
    if (word < 0) return false;
    const auto base = static_cast<std::uint32_t>(books_.size());
    auto digits = static_cast<std::uint32_t>(word);
    for (std::size_t i = classes.size(); i-- > 0; digits /= base) {
        classes[i] = static_cast<std::uint8_t>(digits % base);
    }
    return true;
}

bool Residue::readPartition(BitReader& bits, const Codebook& book, float* values) const {
    if (type_ == 0) {
        addSpreadVectors(bits, book, values, partitionSize_);
    } else {
        addVectors(bits, book, values, partitionSize_);
    }
    return !bits.exhausted();
}

}  // namespace koolkey::vorbis
