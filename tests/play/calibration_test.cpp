#include "play/calibration.h"

#include <random>

#include "support/harness.h"

using namespace koolkey;

TEST("calibration gives the median error, early or very late, whatever a stray tap does") {
    for (const int error : {-40, 20, 380}) {
        Calibration calibration;
        for (int beat = 1; beat <= 12; ++beat) {
            CHECK(!calibration.offset());
            calibration.tap(beat * Calibration::kBeatMs + error + (beat == 5 ? 250 : 0));
        }
        CHECK_EQ(calibration.offset(), error);
    }
}

TEST("calibration forgets old taps, and ignores those before the first click") {
    Calibration calibration;
    calibration.tap(-500);
    CHECK(calibration.errors().empty());
    for (int beat = 0; beat < 100; ++beat)
        calibration.tap(beat * Calibration::kBeatMs + (beat < 70 ? 90 : 30));
    CHECK_EQ(calibration.offset(), 30);
}

TEST("calibration supports an offset only if the taps agree, and differ from the present one beyond chance") {
    constexpr double kBeatMs = 492;
    std::mt19937 random(5);
    const auto supported = [&](int middle, int spread) {
        Calibration calibration(kBeatMs);
        for (int beat = 1; beat <= 20; ++beat)
            calibration.tap(beat * kBeatMs + middle + static_cast<int>(random() % (2 * spread + 1)) - spread);
        return calibration.supportedOffset(10);
    };
    int needlessChanges = 0;
    for (int round = 0; round < 100; ++round) {
        CHECK(!supported(0, 246));
        CHECK_NEAR(supported(200, 30).value_or(0), 200, 25);
        needlessChanges += supported(10, 30) != 10;
    }
    CHECK(needlessChanges < 25);
}
