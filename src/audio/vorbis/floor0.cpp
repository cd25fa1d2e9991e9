#include <algorithm>
#include <cmath>
#include <numbers>

#include "audio/vorbis/floor.h"

namespace koolkey::vorbis {
namespace {

double barkOf(double hertz) {
    return 13.1 * std::atan(0.00074 * hertz) + 2.24 * std::atan(0.0000000185 * hertz * hertz) +
           0.0001 * hertz;
}

// The response of a filter given as line spectral pairs. Only encoders from before 2002 wrote it.
class Floor0 final : public Floor {
public:
    bool parse(BitReader& bits, Codebooks books) override {
        order_ = bits.read(8);
        rate_ = bits.readInt(16);
        barkMapSize_ = bits.readInt(16);
        amplitudeBits_ = bits.readInt(6);
        amplitudeOffset_ = bits.readInt(8);
        books_.resize(bits.read(4) + 1);
        for (const Codebook*& book : books_) {
            book = readBookNumber(bits, books);
            if (!book || !book->hasVectors()) return false;
        }
        return order_ > 0 && rate_ > 0 && barkMapSize_ > 0;
    }

    bool read(BitReader& bits, FloorCurve& curve) const override {
        const int lowBits = std::min(amplitudeBits_, 32);
        const double low = bits.read(lowBits);
        const double amplitude = low + std::ldexp(bits.read(amplitudeBits_ - lowBits), lowBits);
        if (amplitude == 0) return false;
        curve.amplitude = amplitude / (std::ldexp(1.0, amplitudeBits_) - 1);

        const std::size_t number = bits.read(bitsFor(books_.size()));
        if (number >= books_.size()) {
            bits.abandon();
            return false;
        }
        const Codebook& book = *books_[number];
        for (std::size_t done = 0; done < order_;) {
            const float* vector = book.readVector(bits);
            if (!vector) return false;
            const float last = done > 0 ? curve.coefficients[done - 1] : 0;
            for (std::size_t i = 0; i < book.dimensions() && done < order_; ++i) {
                curve.coefficients[done++] = vector[i] + last;
            }
        }
        return true;
    }

    void apply(const FloorCurve& curve, std::span<float> spectrum) const override {
        std::array<double, std::tuple_size_v<decltype(curve.coefficients)>> cosines{};
        for (std::size_t i = 0; i < order_; ++i) cosines[i] = std::cos(double{curve.coefficients[i]});
        const double hertzPerLine = rate_ / (2.0 * static_cast<double>(spectrum.size()));
        const double bandsPerBark = barkMapSize_ / barkOf(0.5 * rate_);
        int lastBand = -1;
        float gain = 0;
        for (std::size_t line = 0; line < spectrum.size(); ++line) {
            const double bark = barkOf(hertzPerLine * static_cast<double>(line));
            const int band = std::min(static_cast<int>(bark * bandsPerBark), barkMapSize_ - 1);
            if (band != lastBand) gain = gainIn(band, curve.amplitude, cosines.data());
            lastBand = band;
            spectrum[line] *= gain;
        }
    }

private:
    float gainIn(int band, double amplitude, const double* cosines) const {
        constexpr double kNepersPerDecibel = 0.11512925;
        const double here = std::cos(std::numbers::pi * band / barkMapSize_);
        const bool odd = order_ % 2 != 0;
        double p = odd ? 1 - here * here : (1 - here) / 2;
        double q = odd ? 0.25 : (1 + here) / 2;
        for (std::size_t i = 0; i < order_; ++i)
            (i % 2 ? p : q) *= 4 * (cosines[i] - here) * (cosines[i] - here);
        return static_cast<float>(
            std::exp(kNepersPerDecibel * amplitudeOffset_ * (amplitude / std::sqrt(p + q) - 1)));
    }

    std::size_t order_ = 0;
    int rate_ = 0;
    int barkMapSize_ = 0;
    int amplitudeBits_ = 0;
    int amplitudeOffset_ = 0;
    std::vector<const Codebook*> books_;
};

}  // namespace

std::unique_ptr<Floor> makeFloor0() {
    return std::make_unique<Floor0>();
}

}  // namespace koolkey::vorbis
