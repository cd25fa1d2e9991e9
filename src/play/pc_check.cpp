#include "play/pc_check.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {
namespace {

using PcRating = PcFinding::Rating;

// Frames may come this much further apart than the display's refreshes.
constexpr double kSlowestFrameShare = 1.1;
constexpr double kMostMissedShare = 0.01;
constexpr double kLeastLockedShare = 0.9;
constexpr int kLongestPromptBufferMs = 120;
// A few short gaps between key samples seldom change a judgement. One as long as the Kool window does.
constexpr int kMostShortKeyGaps = 4;
// So many gaps come from a coarse timer or a processor that is always busy.
constexpr int kKeyGapsOfSlowTimer = 200;
constexpr int kFewestCheckedPresses = 10;

constexpr const char* kCloseOthers =
    "Close busy programs, such as a browser, a recorder or an update. On a laptop, plug it in.";

std::string wholeMs(double ms) {
    return formatFixed(ms, 0) + " ms";
}

PcFinding checkPicture(const PcMeasurements& pc) {
    const TimingSummary& timing = pc.timing;
    const auto frames = static_cast<double>(timing.frames);
    if (pc.frameLimit != kFollowDisplay) {
        return {PcRating::Unchecked,
                "You have set a frame limit of your own, so frames do not follow the display.",
                "Under Display, set the frame limit to the display's, and check again."};
    }
    const std::string display = "the display's " + formatFixed(timing.displayHz, 0) + " Hz";
    if (timing.frameMsP50 * timing.displayHz > 1000 * kSlowestFrameShare) {
        return {PcRating::Bad,
                "The game drew only " + formatFixed(1000 / timing.frameMsP50, 0) +
                    " frames a second, too few for " + display + '.',
                std::string("Try a smaller window. ") + kCloseOthers};
    }
    if (timing.frameMsMax >= TimingReport::kFrameStallMs ||
        static_cast<double>(timing.missedRefreshes) > kMostMissedShare * frames) {
        return {PcRating::Bad,
                "The picture stuttered: it missed " + countText(timing.missedRefreshes, "frame") +
                    ", and stood still for up to " + wholeMs(timing.frameMsMax) + '.',
                kCloseOthers};
    }
    if (static_cast<double>(timing.framesLocked) <= kLeastLockedShare * frames) {
        return {PcRating::Bad,
                "Frames were not in step with " + display + ", so notes may judder. Scores are not affected.",
                "Move the window to your main or fastest monitor, and give it a fixed refresh rate in "
                "Windows' display settings."};
    }
    return {PcRating::Good, "Notes move smoothly, in step with " + display + '.'};
}

PcFinding checkSound(const PcMeasurements& pc) {
    const TimingSummary& timing = pc.timing;
    constexpr const char* kAutomaticBuffer = "Under Sound, set the buffer to Automatic.";
    constexpr const char* kOtherDevice =
        "Try wired headphones or speakers, and turn off Windows' audio enhancements.";
    if (!pc.soundProblem.empty())
        return {PcRating::Bad, pc.soundProblem,
                "Connect speakers or headphones, or choose another device under Sound."};
    if (timing.underruns > 0) {
        return {PcRating::Bad, "The sound dropped out " + countText(timing.underruns, "time") + '.',
                pc.bufferIsFixed
                    ? kAutomaticBuffer
                    : std::string("The buffer adapts by itself, so check again. ") + kCloseOthers};
    }
    if (timing.clockCorrections > 0) {
        return {PcRating::Bad,
                "The sound device keeps poor time: the notes had to jump by up to " +
                    wholeMs(timing.largestCorrectionMs) + " to stay with it.",
                kOtherDevice};
    }
    if (timing.bufferMs > kLongestPromptBufferMs) {
        return {PcRating::Bad,
                "The music had no gaps, but hit sounds come about " + wholeMs(timing.bufferMs) +
                    " after your press.",
                std::string(pc.bufferIsFixed ? kAutomaticBuffer : kOtherDevice) +
                    " Or set hit-sound timing to \"At the note's time\"."};
    }
    return {PcRating::Good, "The music played without a gap, and kept time."};
}

PcFinding checkKeys(const PcMeasurements& pc) {
    const auto gaps = std::ranges::count(pc.timing.stalls, StallKind::KeyGap, &Stall::kind);
    const std::string longest = wholeMs(pc.timing.longestKeyGapMs);
    if (gaps >= kKeyGapsOfSlowTimer) {
        return {
            PcRating::Bad,
            "Keys were read too seldom throughout, so presses count up to " + longest + " late.",
            "Close busy programs, turn off battery saver, and set Windows' power mode to Best performance."};
    }
    if (gaps > kMostShortKeyGaps || pc.timing.longestKeyGapMs >= kPressWindows.kool) {
        return {PcRating::Bad,
                "Keys went unread " + countText(gaps, "time") + ", for up to " + longest +
                    ". A press then counts late.",
                kCloseOthers};
    }
    if (pc.presses < kFewestCheckedPresses) {
        return {PcRating::Unchecked, "Too few presses arrived to tell.",
                "Check again and play along. If you did, look at your lanes under Keys."};
    }
    return {PcRating::Good, "Your presses were read on time."};
}

}  // namespace

std::string_view ratingName(PcFinding::Rating rating) {
    constexpr std::array<std::string_view, 3> kNames{"Good", "Not checked", "Problem"};
    return kNames[static_cast<std::size_t>(rating)];
}

PcVerdict checkPc(const PcMeasurements& pc) {
    PcVerdict verdict{.findings = {checkPicture(pc), checkSound(pc), checkKeys(pc)}};
    if (const auto bad = std::ranges::count(verdict.findings, PcRating::Bad, &PcFinding::rating); bad > 0) {
        verdict.headline = "The check found " + countText(bad, "problem");
    } else if (std::ranges::count(verdict.findings, PcRating::Unchecked, &PcFinding::rating) > 0) {
        verdict.headline = "No problem so far, but not all was checked";
    } else {
        verdict.headline = "Your PC is ready to play";
    }
    return verdict;
}

std::string pcReport(const PcMeasurements& pc) {
    const PcVerdict verdict = checkPc(pc);
    const TimingSummary& timing = pc.timing;
    std::string report;
    const auto line = [&report](const std::string& text) { report += text + "\r\n"; };
    const auto tenths = [](double ms) { return formatFixed(ms, 1) + " ms"; };
    line("Koolkey " KOOLKEY_VERSION ": " + verdict.headline + '.');
    line("");
    for (std::size_t i = 0; i < verdict.findings.size(); ++i) {
        const PcFinding& finding = verdict.findings[i];
        line(std::string(PcVerdict::kSubjects[i]) + ": " + std::string(ratingName(finding.rating)) + ". " +
             finding.sentence);
        if (!finding.advice.empty()) line("  " + finding.advice);
    }
    line("");
    line("Display: " + formatFixed(timing.displayHz, 2) + " Hz");
    line("Frames: " + formatGrouped(timing.frames) + " drawn, " + formatGrouped(timing.framesLocked) +
         " in step, " + formatGrouped(timing.missedRefreshes) + " missed");
    line("Frame time: " + tenths(timing.frameMsP50) + " usual, " + tenths(timing.frameMsP99) + " for 99%, " +
         tenths(timing.frameMsMax) + " worst");
    line("Sound device: " + (pc.soundProblem.empty() ? pc.soundDevice : "none"));
    line("Buffer: " + wholeMs(timing.bufferMs) + (pc.bufferIsFixed ? ", fixed" : ", automatic"));
    line("Sound faults: " + countText(timing.underruns, "gap") + ", " +
         countText(timing.clockCorrections, "clock jump"));
    line("Key presses: " + formatGrouped(pc.presses) + ", longest time unread " +
         tenths(timing.longestKeyGapMs));
    return report;
}

}  // namespace koolkey
