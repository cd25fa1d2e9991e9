#include "audio/track.h"

#include <random>

#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

constexpr std::array<Rate, 5> kStretchRates{{{50}, {75}, {125}, {150}, {200}}};

std::unique_ptr<Decoder> stretchedSignal(Signal signal, std::int64_t frames, Rate rate) {
    return stretched(std::make_unique<SignalDecoder>(std::move(signal), frames), rate);
}

Signal clicksOver(const Signal& ground, std::int64_t every) {
    return [=](std::int64_t frame) { return ground(frame) + (frame % every == 0 ? 0.6F : 0); };
}

// Expects one whole click in `left` for each in the source, and nothing else that is sudden.
void checkStretchedClicks(const std::vector<float>& left, std::int64_t firstFrame, std::int64_t every,
                          Rate rate) {
    const double spacing = static_cast<double>(every) / rate.factor();
    auto click = static_cast<std::int64_t>(std::ceil((firstFrame + framesIn(3)) / spacing));
    const std::int64_t end = std::ssize(left) - framesIn(10);
    for (std::int64_t i = 1; i < end; ++i) {
        const float spike = left[i] - (left[i - 1] + left[i + 1]) / 2;
        if (spike < 0.03F) continue;
        CHECK_NEAR(spike, 0.6, 0.01);
        CHECK_NEAR(firstFrame + i, click++ * spacing, framesIn(3));
    }
    CHECK(click * spacing > firstFrame + end - framesIn(3));
}

}  // namespace

TEST("a stretched tone keeps its pitch, its level and its smoothness") {
    for (const Rate rate : kStretchRates) {
        const auto decoder = stretchedSignal(sineSignal(440, 0.5F), 10 * kMixRate, rate);
        decoder->seek(kMixRate);
        const std::vector<float> left = readLeft(*decoder, kMixRate / 2);
        int cycles = 0;
        float steepest = 0;
        double energy = 0;
        for (std::size_t i = 1; i < left.size(); ++i) {
            cycles += left[i - 1] < 0 && left[i] >= 0;
            steepest = std::max(steepest, std::abs(left[i] - left[i - 1]));
            energy += left[i] * left[i];
        }
        CHECK_NEAR(cycles, 220, 1);
        CHECK_NEAR(steepest, 0.5 * 2 * std::numbers::pi * 440 / kMixRate, 0.001);
        CHECK_NEAR(energy / left.size(), 0.125, 0.002);
    }
}

TEST("each click is stretched to its time once and whole, alone or over a tone, sparse or dense") {
    for (const Rate rate : kStretchRates) {
        for (const auto& [toneLevel, every] : {std::pair{0.0F, 7001}, {0.3F, 5003}, {0.3F, 2300}}) {
            const auto decoder =
                stretchedSignal(clicksOver(sineSignal(440, toneLevel), every), 9 * kMixRate, rate);
            decoder->seek(framesIn(10));
            checkStretchedClicks(readLeft(*decoder, kMixRate / 2), framesIn(10), every, rate);
        }
    }
}

TEST("a click just after a seek, an hour in, is on time") {
    for (const Rate rate : kStretchRates) {
        const auto decoder =
            stretchedSignal(clicksOver(steadySignal(0), 9000), std::int64_t{4000} * kMixRate, rate);
        const auto from = static_cast<std::int64_t>(17640 * 9000 / rate.factor()) - framesIn(4);
        decoder->seek(from);
        checkStretchedClicks(readLeft(*decoder, 10000), from, 9000, rate);
    }
}

TEST("bursts of noise stretch to the right length at every rate") {
    std::mt19937 random(5);
    for (Rate rate{Rate::kSlowest}; rate.valid(); rate.percent += Rate::kStep) {
        std::vector<float> bursts(rate.percent * 100);
        float level = 0;
        for (float& sample : bursts) {
            level = random() % 1500 == 0 ? static_cast<float>(random() % 100) / 100 : level * 0.998F;
            sample = random() % 2 ? level : -level;
        }
        const auto decoder =
            stretchedSignal([&](std::int64_t frame) { return bursts[frame]; }, std::ssize(bursts), rate);
        const std::vector<float> left = readLeft(*decoder, 20000);
        CHECK_EQ(left.size(), 10000);
        CHECK(std::ranges::all_of(left, [](float sample) { return std::abs(sample) < 1.5F; }));
        decoder->seek(50000);
        CHECK(readLeft(*decoder, 100).empty());
    }
}

}  // namespace koolkey::test
