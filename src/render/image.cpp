#include "render/image.h"

#include <emmintrin.h>
#include <cmath>
#include "render/pixel_rows.h"

namespace koolkey {
namespace {

constexpr int kWeightBits = 14;

// Each new pixel along one axis has a tent of weights over `taps` neighbouring source pixels.
struct TentFilter {
    int taps = 0;
    std::vector<int> first;
    std::vector<int> weights;

    TentFilter(int from, int to) : first(to) {
        const double step = static_cast<double>(from) / to;
        const double reach = std::max(step, 1.0);
        taps = from == to ? 1 : std::min(from, static_cast<int>(std::ceil(2 * reach)));
        weights.reserve(static_cast<std::size_t>(to) * taps);
        for (int i = 0; i < to; ++i) {
            const double center = (i + 0.5) * step - 0.5;
            first[i] = std::clamp(static_cast<int>(std::floor(center - reach)) + 1, 0, from - taps);
            addTent(center - first[i], reach);
        }
    }

    const int* weightsOf(int index) const { return &weights[static_cast<std::size_t>(index) * taps]; }

    // Rounding the running total makes the weights add up exactly, so opaque pixels stay opaque.
    void addTent(double center, double reach) {
        const auto height = [&](int tap) { return std::max(0.0, reach - std::abs(tap - center)); };
        double total = 0;
        for (int tap = 0; tap < taps; ++tap) total += height(tap);
        double soFar = 0;
        int given = 0;
        for (int tap = 0; tap < taps; ++tap) {
            soFar += height(tap);
            weights.push_back(roundToInt(soFar / total * (1 << kWeightBits)) - given);
            given += weights.back();
        }
    }
};

// Adds up pixel(tap) by the weights, two taps at a time.
template <class Pixel>
inline std::uint32_t weightedPixel(const int* weights, int taps, Pixel pixel) {
    const __m128i zero = _mm_setzero_si128();
    const auto load = [&](int tap) { return _mm_cvtsi32_si128(static_cast<int>(pixel(tap))); };
    __m128i sum = _mm_set1_epi32(1 << (kWeightBits - 1));
    const auto add = [&](__m128i a, __m128i b, int bothWeights) {
        const __m128i pair = _mm_unpacklo_epi8(_mm_unpacklo_epi8(a, b), zero);
        sum = _mm_add_epi32(sum, _mm_madd_epi16(pair, _mm_set1_epi32(bothWeights)));
    };
    int tap = 0;
    for (; tap + 1 < taps; tap += 2) add(load(tap), load(tap + 1), weights[tap] | (weights[tap + 1] << 16));
    if (tap < taps) add(load(tap), zero, weights[tap]);
    const __m128i channels = _mm_packs_epi32(_mm_srli_epi32(sum, kWeightBits), zero);
    return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_packus_epi16(channels, zero)));
}

void scaleAcross(const std::uint32_t* from, const TentFilter& filter, std::uint32_t* to, int width) {
    for (int x = 0; x < width; ++x) {
        const std::uint32_t* pixels = from + filter.first[x];
        to[x] = weightedPixel(filter.weightsOf(x), filter.taps, [&](int tap) { return pixels[tap]; });
    }
}

}  // namespace

Image::Image(Size size, Color fill)
    : Image(size, std::vector<std::uint32_t>(Rect::of(size).area(), fill.premultiplied())) {}

Image::Image(Size size, std::vector<std::uint32_t> pixels)
    : size_(pixels.empty() ? Size{} : size), pixels_(std::move(pixels)) {}

Image scaled(const Image& image, Size size) {
    return size == image.size() ? image : scaled(image, image.bounds(), size);
}

Image scaled(const Image& image, const Rect& part, Size size) {
    return scaledRows([&](int y) { return image.row(y); }, part, size);
}

Image scaledToCover(const Image& image, Size size) {
    return size == image.size() ? image : scaled(image, coveringPart(image.size(), size), size);
}

Image tinted(Image image, Color tint) {
    for (int y = 0; y < image.height(); ++y) tintRow(image.row(y), image.width(), tint.premultiplied());
    return image;
}

Image scaledRows(const RowSource& source, const Rect& part, Size size) {
    Image result(size);
    if (result.empty() || part.empty()) return result;
    const TentFilter across(part.width, size.width);
    const TentFilter down(part.height, size.height);
    Image recentRows({size.width, down.taps});
    std::vector<const std::uint32_t*> rows(down.taps);
    int rowsRead = 0;
    for (int y = 0; y < size.height; ++y) {
        for (; rowsRead < down.first[y] + down.taps; ++rowsRead) {
            scaleAcross(source(part.y + rowsRead) + part.x, across, recentRows.row(rowsRead % down.taps),
                        size.width);
        }
        for (int tap = 0; tap < down.taps; ++tap)
            rows[tap] = recentRows.row((down.first[y] + tap) % down.taps);
        const int* weights = down.weightsOf(y);
        std::uint32_t* to = result.row(y);
        for (int x = 0; x < size.width; ++x) {
            to[x] = weightedPixel(weights, down.taps, [&](int tap) { return rows[tap][x]; });
        }
    }
    return result;
}

Rect coveringPart(Size source, Size target) {
    if (Rect::of(source).empty() || Rect::of(target).empty()) return {};
    const double zoom = std::min(static_cast<double>(source.width) / target.width,
                                 static_cast<double>(source.height) / target.height);
    return Rect::of(source).centered({std::clamp(roundToInt(target.width * zoom), 1, source.width),
                                      std::clamp(roundToInt(target.height * zoom), 1, source.height)});
}

}  // namespace koolkey
