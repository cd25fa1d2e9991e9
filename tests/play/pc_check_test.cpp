#include "play/pc_check.h"

#include <functional>

#include "support/harness.h"

namespace koolkey::test {
namespace {

using enum PcFinding::Rating;

enum Subject { kPicture, kSound, kKeys };

// Half a minute on a PC with a 60 Hz display, which is flawless unless it is told otherwise.
struct FakePc {
    double frameMs = 1000.0 / 60;
    bool locked = true;
    int missesEvery = 0;
    double keyGapMs = 1.2;
    int bufferMs = 60;
    TimingReport report;
    PcMeasurements pc{.presses = 120, .soundDevice = "Speakers"};

    PcMeasurements measure() {
        for (int frame = 1; frame * frameMs < 30'000; ++frame) {
            const auto time = static_cast<Millis>(frame * frameMs);
            const int missed = missesEvery > 0 && frame % missesEvery == 0 ? 1 : 0;
            report.addFrame(time, frameMs * (1 + missed), {60, locked, missed});
            report.addKeyGap(time, keyGapMs);
        }
        pc.timing = report.summarise({}, {});
        pc.timing.bufferMs = bufferMs;
        return pc;
    }
};

struct FlawCase {
    std::function<void(FakePc&)> flaw;
    Subject subject;
    PcFinding::Rating rating;
    std::string sentence;
    std::string advice;
};

}  // namespace

TEST("PC check: a PC with only small hiccups is ready") {
    FakePc fake{.missesEvery = 400};
    fake.report.addKeyGap(5000, 9);
    fake.report.addClockCorrection(6000, 3);
    const PcVerdict verdict = checkPc(fake.measure());
    CHECK_EQ(verdict.headline, "Your PC is ready to play");
    for (const PcFinding& finding : verdict.findings) CHECK(finding.rating == Good && finding.advice.empty());
}

TEST("PC check: each flaw is named under its own subject alone, with what to do") {
    const auto fixBuffer = [](FakePc& f) {
        f.pc.bufferIsFixed = true;
        f.report.addUnderrun(900);
    };
    const auto interruptKeys = [](FakePc& f) {
        for (int second = 0; second < 5; ++second) f.report.addKeyGap(1000 * second, 9);
    };
    const FlawCase cases[] = {
        {[](FakePc& f) { f.frameMs = 1000.0 / 30; }, kPicture, Bad, "only 30 frames", "smaller window"},
        {[](FakePc& f) { f.missesEvery = 20; }, kPicture, Bad, "missed 89 frames", "Close busy"},
        {[](FakePc& f) { f.report.addFrame(900, 120); }, kPicture, Bad, "up to 120 ms", "Close busy"},
        {[](FakePc& f) { f.locked = false; }, kPicture, Bad, "not in step", "monitor"},
        {[](FakePc& f) { f.pc.frameLimit = 240; }, kPicture, Unchecked, "frame limit", "Match the display"},
        {[](FakePc& f) { f.pc.soundProblem = Message::verbatim("No device."); }, kSound, Bad, "No device.",
         "Connect"},
        {[](FakePc& f) { f.report.addUnderrun(900); }, kSound, Bad, "dropped out 1 time", "check again"},
        {fixBuffer, kSound, Bad, "dropped out", "Automatic"},
        {[](FakePc& f) { f.report.addClockCorrection(900, -25); }, kSound, Bad, "25 ms", "wired"},
        {[](FakePc& f) { f.bufferMs = 270; }, kSound, Bad, "270 ms after", "At the note"},
        {[](FakePc& f) { f.keyGapMs = 15.6; }, kKeys, Bad, "up to 16 ms late", "power mode"},
        {[](FakePc& f) { f.report.addKeyGap(900, 40); }, kKeys, Bad, "1 time, for up to 40", "Close busy"},
        {interruptKeys, kKeys, Bad, "5 times", "Close busy"},
        {[](FakePc& f) { f.pc.presses = 0; }, kKeys, Unchecked, "Too few", "play along"},
    };
    for (const FlawCase& each : cases) {
        FakePc fake;
        each.flaw(fake);
        const PcVerdict verdict = checkPc(fake.measure());
        CHECK_CONTAINS(verdict.headline,
                       each.rating == Bad ? "found 1 problem" : "not everything was checked");
        CHECK_CONTAINS(verdict.findings[each.subject].sentence, each.sentence);
        CHECK_CONTAINS(verdict.findings[each.subject].advice, each.advice);
        for (const Subject subject : {kPicture, kSound, kKeys})
            CHECK(verdict.findings[subject].rating == (subject == each.subject ? each.rating : Good));
    }
}

TEST("PC check: the report has the verdict, the advice and the figures") {
    const std::string report = pcReport(FakePc{.locked = false, .bufferMs = 200}.measure());
    CHECK_CONTAINS(report, "The check found 2 problems.\r\n\r\nPicture: Problem. Frames were not");
    CHECK_CONTAINS(report, "\r\n  Move the window");
    CHECK_CONTAINS(report, "Keys: Good.");
    CHECK_CONTAINS(report, "Sound device: Speakers\r\nBuffer: 200 ms, automatic\r\n");
    CHECK_CONTAINS(report, "Key presses: 120, longest time unread 1.2 ms");
}

}  // namespace koolkey::test
