#include "render/pixel_rows.h"

#include <emmintrin.h>

#include <cstring>

#include <algorithm>
#include "base/prefetch.h"

namespace koolkey {
namespace {

// This holds four pixels, at 16 bits a channel.
struct WidePixels {
    __m128i low;
    __m128i high;
};

inline WidePixels widenPixels(__m128i pixels) {
    return {_mm_unpacklo_epi8(pixels, _mm_setzero_si128()), _mm_unpackhi_epi8(pixels, _mm_setzero_si128())};
}

inline __m128i repeated(std::uint32_t pixel) {
    return _mm_set1_epi32(static_cast<int>(pixel));
}

// Returns a * b / 255, rounded.
inline __m128i product(__m128i a, __m128i b) {
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)), _mm_set1_epi16(257));
}

inline __m128i multiplied(__m128i pixels, WidePixels factors) {
    const WidePixels wide = widenPixels(pixels);
    return _mm_packus_epi16(product(wide.low, factors.low), product(wide.high, factors.high));
}

inline WidePixels transparencyOf(__m128i pixels) {
    __m128i clear = _mm_srli_epi32(_mm_xor_si128(pixels, _mm_set1_epi32(-1)), 24);
    clear = _mm_or_si128(clear, _mm_slli_epi32(clear, 16));
    return {_mm_unpacklo_epi32(clear, clear), _mm_unpackhi_epi32(clear, clear)};
}

inline __m128i over(__m128i top, __m128i bottom) {
    return _mm_adds_epu8(top, multiplied(bottom, transparencyOf(top)));
}

inline __m128i loadFour(const std::uint32_t* pixels) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(pixels));
}

inline void storeFour(std::uint32_t* pixels, __m128i four) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(pixels), four);
}

// Replaces each pixel by combine(source pixel, pixel), four at a time.
template <class Combine>
inline void combineRow(std::uint32_t* to, const std::uint32_t* from, int count, Combine combine) {
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        storeFour(to + x, combine(loadFour(from + x), loadFour(to + x)));
    }
    for (; x < count; ++x) {
        to[x] = static_cast<std::uint32_t>(_mm_cvtsi128_si32(combine(repeated(from[x]), repeated(to[x]))));
    }
}

// Replaces each pixel by change(pixel).
template <class Change>
inline void changeRow(std::uint32_t* to, int count, const std::uint32_t* next, Change change) {
    constexpr int kCacheLine = 16;
    const auto changeFour = [&](int x) { storeFour(to + x, change(loadFour(to + x))); };
    int x = 0;
    for (; next && x + kCacheLine <= count; x += kCacheLine) {
        prefetch(next + x);
        changeFour(x);
        changeFour(x + 4);
        changeFour(x + 8);
        changeFour(x + 12);
    }
    combineRow(to + x, to + x, count - x, [&](__m128i, __m128i under) { return change(under); });
}

}  // namespace

// Rows are short, and memcpy takes long to choose its method.
void copyRow(std::uint32_t* to, const std::uint32_t* from, int count) {
    constexpr int kStep = 16;
    const auto copyStep = [&](int x) {
        storeFour(to + x, loadFour(from + x));
        storeFour(to + x + 4, loadFour(from + x + 4));
        storeFour(to + x + 8, loadFour(from + x + 8));
        storeFour(to + x + 12, loadFour(from + x + 12));
    };
    if (count < kStep) return combineRow(to, from, count, [](__m128i pixel, __m128i) { return pixel; });
    for (int x = 0; x < count - kStep; x += kStep) copyStep(x);
    copyStep(count - kStep);
}

void copyRowUnder(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t color) {
    const WidePixels clear = transparencyOf(repeated(color));
    const __m128i paint = repeated(color | 0xFF000000U);
    combineRow(to, from, count,
               [&](__m128i pixel, __m128i) { return _mm_adds_epu8(paint, multiplied(pixel, clear)); });
}

void fadeRowToward(std::uint32_t* pixels, const std::uint32_t* goal, int count, std::uint8_t kept) {
    const WidePixels oldShare = widenPixels(repeated(kept * 0x01010101U));
    const WidePixels newShare = widenPixels(repeated(~(kept * 0x01010101U)));
    combineRow(pixels, goal, count, [&](__m128i wanted, __m128i old) {
        return _mm_adds_epu8(multiplied(wanted, newShare), multiplied(old, oldShare));
    });
}

void fillRow(std::uint32_t* to, int count, std::uint32_t color, const std::uint32_t* next) {
    const __m128i paint = repeated(color);
    if ((color >> 24) == 0xFF) {
        changeRow(to, count, next, [&](__m128i) { return paint; });
    } else if ((color >> 24) == 0) {
        if (color != 0)
            changeRow(to, count, next, [&](__m128i under) { return _mm_adds_epu8(paint, under); });
    } else {
        const WidePixels clear = transparencyOf(paint);
        changeRow(to, count, next,
                  [&](__m128i under) { return _mm_adds_epu8(paint, multiplied(under, clear)); });
    }
}

void fillRowMasked(std::uint32_t* to, const std::uint8_t* coverage, int count, std::uint32_t color) {
    const WidePixels paint = widenPixels(repeated(color));
    const auto covered = [&](std::uint32_t four, __m128i under) {
        __m128i spread = repeated(four);
        spread = _mm_unpacklo_epi8(spread, spread);
        return over(multiplied(_mm_unpacklo_epi16(spread, spread), paint), under);
    };
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        std::uint32_t four = 0;
        std::memcpy(&four, coverage + x, sizeof four);
        if (four != 0) storeFour(to + x, covered(four, loadFour(to + x)));
    }
    for (; x < count; ++x) {
        to[x] = static_cast<std::uint32_t>(_mm_cvtsi128_si32(covered(coverage[x], repeated(to[x]))));
    }
}

void blendRow(std::uint32_t* to, const std::uint32_t* from, int count) {
    combineRow(to, from, count, [](__m128i top, __m128i under) { return over(top, under); });
}

void blendRowAround(std::uint32_t* to, const std::uint32_t* from, int count, int opaqueBegin, int opaqueEnd) {
    int x = 0;
    const auto blendUpTo = [&](int end) {
        for (; x + 4 <= end; x += 4) storeFour(to + x, over(loadFour(from + x), loadFour(to + x)));
    };
    blendUpTo(std::min(opaqueBegin + 3, count));
    for (; x + 8 <= opaqueEnd; x += 8) {
        storeFour(to + x, loadFour(from + x));
        storeFour(to + x + 4, loadFour(from + x + 4));
    }
    blendUpTo(count);
    if (x < count) blendRow(to + x, from + x, count - x);
}

void blendRowTinted(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t tint) {
    const WidePixels factors = widenPixels(repeated(tint));
    combineRow(to, from, count,
               [&](__m128i top, __m128i under) { return over(multiplied(top, factors), under); });
}

void addRowTinted(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t tint) {
    if (tint == 0xFFFFFFFF) {
        return combineRow(to, from, count,
                          [](__m128i light, __m128i under) { return _mm_adds_epu8(light, under); });
    }
    const WidePixels factors = widenPixels(repeated(tint));
    combineRow(to, from, count, [&](__m128i light, __m128i under) {
        return _mm_adds_epu8(multiplied(light, factors), under);
    });
}

void tintRow(std::uint32_t* pixels, int count, std::uint32_t tint) {
    const WidePixels factors = widenPixels(repeated(tint));
    combineRow(pixels, pixels, count, [&](__m128i pixel, __m128i) { return multiplied(pixel, factors); });
}

}  // namespace koolkey
