#include "play/pacer.h"

#include <array>
#include <limits>

#include "play/pacer_simulation.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

constexpr std::array kDisplayRates{59.94, 119.88, 143.86, 240.0};

void checkSmooth(const Shown& shown, double hz, double seconds) {
    CHECK_EQ(shown.repeats, 0);
    CHECK_EQ(shown.skips, 0);
    CHECK_EQ(shown.reportedMissed, 0);
    CHECK_NEAR(shown.unevennessMs(), 0, 0.1);
    CHECK_NEAR(shown.frames, hz * seconds, 2 + hz * seconds / 10'000);
}

TEST("pacer: a free timer repeats and skips frames, and shows uneven steps") {
    for (const double hz : kDisplayRates) {
        const Shown shown = PacerSimulation(hz).runFreeTimer(120, static_cast<int>(std::lround(hz)));
        CHECK(shown.repeats > 10 && shown.skips > 10);
        CHECK(shown.unevennessMs() > 0.5);
    }
    const Shown slow = PacerSimulation(59.94).runFreeTimer(60, 59);
    CHECK_NEAR(slow.repeats - slow.skips, 0.94 * 60, 2);
}

TEST("pacer: ten minutes have one frame for each refresh, drawn for its blank") {
    for (const double hz : kDisplayRates) {
        const Shown shown = PacerSimulation(hz).runPacer(600);
        checkSmooth(shown, hz, 600);
        CHECK_EQ(shown.lockedFrames, shown.frames);
        CHECK_NEAR(shown.worstAimMs, 0, 0.25);
    }
}

TEST("pacer: ten minutes of late wakes, stale and wild answers and failures are as smooth") {
    for (const double hz : kDisplayRates) {
        PacerSimulation simulation(hz);
        Blank held = simulation.lastBlank();
        const Instant start = simulation.now;
        simulation.wakeLateMs = [&] { return simulation.between(0, 400 / hz); };
        simulation.answer = [&]() -> std::optional<Blank> {
            const double second = std::fmod((simulation.now - start) / 1000, 60);
            if (second > 50) return std::nullopt;
            if (second > 20 && second < 30) return held;
            held = simulation.lastBlank();
            const double luck = second < 1 ? 100 : simulation.between(0, 100);
            if (luck < 10) return std::nullopt;
            if (luck < 12) return Blank{held.at + simulation.between(-20, 20), held.periodMs};
            if (luck < 13) return Blank{held.at, 0.029};
            if (luck < 14) return Blank{{1e15}, held.periodMs};
            if (luck < 15) return Blank{held.at, std::numeric_limits<double>::quiet_NaN()};
            return held;
        };
        const Shown shown = simulation.runPacer(600);
        checkSmooth(shown, hz, 600);
        CHECK_NEAR(shown.lockedFrames, shown.frames * 0.7, shown.frames * 0.02);
    }
}

TEST("pacer: a stall costs only the refreshes that it covers, and they are counted") {
    for (const double hz : kDisplayRates) {
        PacerSimulation simulation(hz);
        int frame = 0;
        simulation.wakeLateMs = [&] { return ++frame % 100 == 50 ? 3000 / hz : 0.1; };
        simulation.drawingMs = [&] { return frame % 100 == 75 ? 2000 / hz : 0.5; };
        const Shown shown = simulation.runPacer(1050 / hz);
        CHECK_EQ(shown.repeats, 10 * (3 + 2));
        CHECK_EQ(shown.reportedMissed, shown.repeats);
        CHECK(shown.shortestStepMs > 990 / hz);
    }
}

TEST("pacer: a machine too slow for the display is not held to half its rate") {
    PacerSimulation simulation(240);
    simulation.wakeLateMs = [] { return 0.0; };
    simulation.drawingMs = [] { return 6.0; };
    const Shown shown = simulation.runPacer(6);
    CHECK(shown.frames > 950);  // Of 1000 without any wait, and 720 at half the rate.
    CHECK_NEAR(shown.reportedMissed, shown.repeats, 1);
}

TEST("pacer: locks again within ten frames of a change of monitor, and time never runs back") {
    PacerSimulation simulation(59.94);
    simulation.runPacer(5);
    for (const double hz : {143.86, 143.86, 240.0, 59.94, 59.94, 119.88}) {
        for (const double phase : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            simulation.showOn(hz, phase * 1000 / hz);
            const Shown change = simulation.runPacer(10 / hz);
            CHECK(change.faults() <= 8 && change.shortestStepMs > 0);
            const Shown after = simulation.runPacer(5);
            checkSmooth(after, hz, 5);
            CHECK_EQ(after.lockedFrames, after.frames);
        }
    }
}

TEST("pacer: runs free at the monitor's rate when the compositor follows another, or never answers") {
    for (const bool answers : {true, false}) {
        PacerSimulation simulation(59.94);
        simulation.answer = [&] {
            return answers ? std::optional(Blank{simulation.now, 1000 / 143.86}) : std::nullopt;
        };
        const Shown shown = simulation.runPacer(60);
        CHECK_EQ(shown.lockedFrames, 0);
        CHECK_NEAR(shown.shortestStepMs, 1000 / 59.94, 1e-6);
        CHECK_NEAR(shown.longestStepMs, 1000 / 59.94, 1e-6);
    }
}

TEST("pacer: follows a dynamic refresh rate up and down, of which Windows tells only the base") {
    PacerSimulation simulation(60);
    for (const double hz : {120.0, 60.0, 120.0, 240.0, 180.0, 60.0}) {
        simulation.showOn(hz, simulation.lastBlank().at - simulation.now);
        simulation.statedHz = 60;
        CHECK(simulation.runPacer(10.0 / 60).shortestStepMs > 0);
        const Shown shown = simulation.runPacer(10);
        checkSmooth(shown, hz, 10);
        CHECK_EQ(shown.lockedFrames, shown.frames);
    }
}

TEST("pacer: locks to a display whose rate is known only in whole hertz") {
    PacerSimulation simulation(59.94);
    simulation.statedHz = 59;
    checkSmooth(simulation.runPacer(60), 59.94, 60);
}

TEST("pacer: does not spin when frames take no time, whatever the compositor says") {
    PacerSimulation simulation(240);
    simulation.wakeLateMs = simulation.drawingMs = [] { return 0.0; };
    simulation.answer = [&] { return Blank{simulation.now + simulation.between(-9, 9), 1000 / 240.0}; };
    const Shown shown = simulation.runPacer(10);
    CHECK_NEAR(shown.frames, 2400, 50);
    CHECK(shown.shortestStepMs > 2);
}

}  // namespace
}  // namespace koolkey::test
