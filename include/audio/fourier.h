#pragma once

#include <xmmintrin.h>

#include <cstddef>
#include <vector>

namespace koolkey {

// Four complex numbers.
struct Quad {
    __m128 re;
    __m128 im;
};

inline Quad operator+(const Quad& a, const Quad& b) {
    return {_mm_add_ps(a.re, b.re), _mm_add_ps(a.im, b.im)};
}
inline Quad operator-(const Quad& a, const Quad& b) {
    return {_mm_sub_ps(a.re, b.re), _mm_sub_ps(a.im, b.im)};
}
inline Quad operator*(const Quad& a, const Quad& b) {
    return {_mm_sub_ps(_mm_mul_ps(a.re, b.re), _mm_mul_ps(a.im, b.im)),
            _mm_add_ps(_mm_mul_ps(a.re, b.im), _mm_mul_ps(a.im, b.re))};
}
inline __m128 negated(__m128 four) {
    return _mm_xor_ps(four, _mm_set1_ps(-0.0F));
}

// Returns exp(-i * (first + step * k)) for k from 0 to 3.
Quad rotations(double first, double step);

class Fourier {
public:
    // `points` is a power of two from 16 up.
    explicit Fourier(std::size_t points);

    // Goes back and forth between two buffers of `points / 4`, and returns the one that holds the result.
    Quad* apply(Quad* from, Quad* to) const;

private:
    std::size_t points_;
    std::vector<Quad> twiddles_;  // Each butterfly has three, in the order of use.
};

}  // namespace koolkey
