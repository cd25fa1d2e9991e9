#include "audio/sample_bank.h"

#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

void loadBank(SampleBank& bank, std::int64_t position) {
    while (bank.loadOneDue(position, position + kMixRate, {}) || bank.loadOneAhead(position, {})) continue;
}

}  // namespace

TEST("a bank over its budget holds what is due, through the song and after seeking back") {
    SignalFiles files;
    SoundSchedule schedule;
    for (std::uint32_t i = 0; i < 30; ++i) {
        schedule.sounds.push_back({files.add("note", steadySignal(0.5F), 1000), true});
        schedule.cues.push_back({i * 1000.0, i});
    }
    SampleBank bank(schedule, nullptr, {.budget = 12000});
    for (std::uint32_t step = 0; step < 60; ++step) {
        const std::uint32_t second = step % 30;
        loadBank(bank, std::int64_t{second} * kMixRate);
        std::array<float, 2> frame{};
        bank[second].addTo(frame, 999, 1);
        CHECK(frame == std::array{0.5F, 0.5F});
        CHECK(bank.loadedBytes() <= 12000);
    }
    CHECK(bank.takeWarnings().empty());
}

TEST("a sample that passes the bank's hard limit is left out with a warning") {
    SignalFiles files;
    const SoundSchedule schedule{.sounds = {{files.add("huge.wav", rampSignal, 9000), true},
                                            {files.add("small.wav", rampSignal, 100), true}},
                                 .cues = {{0, 0}, {0, 1}}};
    SampleBank bank(schedule, nullptr, {.budget = 1000, .most = 10000});
    loadBank(bank, 0);
    CHECK_EQ(bank.loadedBytes(), 200);
    const Warnings warnings = bank.takeWarnings();
    REQUIRE(warnings.size() == 1);
    CHECK_CONTAINS(warnings[0], "huge.wav: The map's sounds take too much memory");
}

TEST("at another rate, samples are shared unless they must follow it") {
    SignalFiles files;
    SoundSchedule schedule{.sounds = {{files.add("hit", rampSignal, 1000), false},
                                      {files.add("key", rampSignal, 1000), true},
                                      {files.add("phrase", steadySignal(0), 90000), true}},
                           .cues = {{0, 0}, {0, 1}, {0, 2}}};
    SampleBank natural(schedule, nullptr, {});
    loadBank(natural, 0);

    schedule.tempo = {.rate = {200}};
    SampleBank pitchKept(schedule, &natural, {});
    CHECK(pitchKept[0].loaded() && pitchKept[1].loaded() && !pitchKept[2].loaded());
    loadBank(pitchKept, 0);
    CHECK_EQ(pitchKept[1].length(), 1000);
    CHECK_EQ(pitchKept[2].length(), 45000);

    schedule.tempo.keepPitch = false;
    SampleBank pitchRaised(schedule, &pitchKept, {});
    CHECK(pitchRaised[0].loaded() && !pitchRaised[1].loaded());
    loadBank(pitchRaised, 0);
    CHECK_EQ(pitchRaised[1].length(), 500);
}

}  // namespace koolkey::test
