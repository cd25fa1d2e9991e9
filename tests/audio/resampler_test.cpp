#include "audio/track.h"

#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

// The largest difference from `expected`, away from the abrupt start of the tone.
float worstResamplingError(int sourceRate, Rate speed, double hertz, const Signal& expected) {
    const auto decoder = resampled(
        std::make_unique<SignalDecoder>(sineSignal(hertz, 1, sourceRate), sourceRate, sourceRate), speed);
    const std::vector<float> left = readLeft(*decoder, 3000);
    REQUIRE(left.size() == 3000);
    float worst = 0;
    for (int i = 1000; i < 3000; ++i) worst = std::max(worst, std::abs(left[i] - expected(i)));
    return worst;
}

}  // namespace

TEST("resampling keeps a tone's level and phase") {
    for (const int rate : {8000, 11025, 22050, 32000, 44101, 48000, 96000}) {
        CHECK_NEAR(worstResamplingError(rate, {}, 3000, sineSignal(3000, 1)), 0, 0.002);
    }
    CHECK_NEAR(worstResamplingError(48000, {}, 18000, sineSignal(18000, 1)), 0, 0.002);
}

TEST("the pitch follows the speed") {
    CHECK_NEAR(worstResamplingError(44100, {150}, 440, sineSignal(660, 1)), 0, 0.001);
    CHECK_NEAR(worstResamplingError(48000, {55}, 1000, sineSignal(550, 1)), 0, 0.001);
    CHECK_NEAR(worstResamplingError(88200, {50}, 1000, sineSignal(500, 1)), 0, 0.001);
}

TEST("a tone too high for the mixer's rate is removed, not folded down") {
    constexpr double kMinus70Decibels = 0.000316;
    CHECK_NEAR(worstResamplingError(48000, {}, 22200, steadySignal(0)), 0, kMinus70Decibels);
    CHECK_NEAR(worstResamplingError(96000, {}, 30000, steadySignal(0)), 0, kMinus70Decibels);
    CHECK_NEAR(worstResamplingError(44100, {200}, 15000, steadySignal(0)), 0, kMinus70Decibels);
}

TEST("after each of 100 seeks the resampler gives the same samples, and ends at the same one") {
    const auto decoder = resampled(std::make_unique<SignalDecoder>(rampSignal, 12000, 48000), {125});
    const std::vector<float> whole = readLeft(*decoder, 20000);
    REQUIRE(whole.size() == 8820);
    CHECK_EQ(decoder->length(), 8820);
    for (std::size_t seek = 0; seek < 100; ++seek) {
        const std::size_t frame = seek * 7919 % 9000;
        decoder->seek(static_cast<std::int64_t>(frame));
        const auto from = whole.begin() + std::min(frame, whole.size());
        CHECK(readLeft(*decoder, 200) ==
              std::vector(from, from + std::min<std::ptrdiff_t>(200, whole.end() - from)));
    }
}

}  // namespace koolkey::test
