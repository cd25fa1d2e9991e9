// bench_vorbis FILE: the processor time of opening a file and decoding it to 16 bits, as `oggdec` does.
#include <emmintrin.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>

#include "audio/decoder.h"
#include "support/standard_files.h"

namespace {

using namespace koolkey;

constexpr int kRuns = 5;
constexpr std::size_t kSamplesAtOnce = 4096;

double processorMs() {
    return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// Returns the frames decoded. The peak keeps the conversion from being optimised away.
std::size_t decodeToPcm(Decoder& decoder, int& peak) {
    std::array<float, kSamplesAtOnce> stereo{};
    const __m128 scale = _mm_set1_ps(32768);
    __m128i peaks = _mm_setzero_si128();
    std::size_t frames = 0;
    while (const std::size_t count = decoder.read(stereo)) {
        for (std::size_t i = 0; i < 2 * count; i += 8) {
            const __m128i low = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(&stereo[i]), scale));
            const __m128i high = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(&stereo[i + 4]), scale));
            peaks = _mm_max_epi16(peaks, _mm_packs_epi32(low, high));
        }
        frames += count;
    }
    std::array<std::int16_t, 8> lanes{};
    _mm_storeu_si128(reinterpret_cast<__m128i*>(lanes.data()), peaks);
    peak = std::ranges::max(lanes);
    return frames;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("Usage: bench_vorbis FILE\n", stderr);
        return 2;
    }
    std::array<double, kRuns> openMs{};
    std::array<double, kRuns> totalMs{};
    double seconds = 0;
    int peak = 0;
    for (int run = 0; run < kRuns; ++run) {
        const double start = processorMs();
        auto source = test::standardFiles().open(pathFromUtf8(arguments[1]));
        const auto decoder = source ? openAudio(std::move(*source), {}) : source.error();
        if (!decoder) {
            std::fprintf(stderr, "%s: %s\n", arguments[1], decoder.error().message.english().c_str());
            return 1;
        }
        openMs[run] = processorMs() - start;
        seconds = static_cast<double>(decodeToPcm(**decoder, peak)) / (*decoder)->sampleRate();
        totalMs[run] = processorMs() - start;
    }
    std::ranges::sort(openMs);
    std::ranges::sort(totalMs);
    std::printf("{\"audio_seconds\": %.3f, \"open_cpu_ms\": %.3f, \"total_cpu_ms\": %.3f, \"peak\": %d}\n",
                seconds, openMs[kRuns / 2], totalMs[kRuns / 2], peak);
    return 0;
}
