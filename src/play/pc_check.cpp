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

std::string wholeMs(double ms) {
    return formatFixed(ms, 0);
}

PcFinding checkPicture(const PcMeasurements& pc) {
    const TimingSummary& timing = pc.timing;
    const auto frames = static_cast<double>(timing.frames);
    if (pc.frameLimit != kFollowDisplay) {
        return {PcRating::Unchecked, msg("pc.own_frame_limit"), msg("pc.follow_display")};
    }
    const std::string display = formatFixed(timing.displayHz, 0);
    if (timing.frameMsP50 * timing.displayHz > 1000 * kSlowestFrameShare) {
        return {PcRating::Bad, msg("pc.slow_frames", formatFixed(1000 / timing.frameMsP50, 0), display),
                twoSentences(msg("pc.smaller_window"), msg("pc.close_others"))};
    }
    if (timing.frameMsMax >= TimingReport::kFrameStallMs ||
        static_cast<double>(timing.missedRefreshes) > kMostMissedShare * frames) {
        return {PcRating::Bad,
                msg("pc.stutter", formatGrouped(timing.missedRefreshes), wholeMs(timing.frameMsMax)),
                msg("pc.close_others")};
    }
    if (static_cast<double>(timing.framesLocked) <= kLeastLockedShare * frames) {
        return {PcRating::Bad, msg("pc.out_of_step", display), msg("pc.other_monitor")};
    }
    return {PcRating::Good, msg("pc.picture_good", display)};
}

PcFinding checkSound(const PcMeasurements& pc) {
    const TimingSummary& timing = pc.timing;
    if (!pc.soundProblem.empty()) return {PcRating::Bad, pc.soundProblem, msg("pc.connect_sound")};
    if (timing.underruns > 0) {
        return {PcRating::Bad, msg("pc.dropouts", formatGrouped(timing.underruns)),
                pc.bufferIsFixed ? msg("pc.automatic_buffer")
                                 : twoSentences(msg("pc.buffer_adapts"), msg("pc.close_others"))};
    }
    if (timing.clockCorrections > 0) {
        return {PcRating::Bad, msg("pc.poor_clock", wholeMs(timing.largestCorrectionMs)),
                msg("pc.other_device")};
    }
    if (timing.bufferMs > kLongestPromptBufferMs) {
        return {PcRating::Bad, msg("pc.late_hit_sounds", wholeMs(timing.bufferMs)),
                twoSentences(pc.bufferIsFixed ? msg("pc.automatic_buffer") : msg("pc.other_device"),
                             msg("pc.hit_sounds_on_time"))};
    }
    return {PcRating::Good, msg("pc.sound_good")};
}

PcFinding checkKeys(const PcMeasurements& pc) {
    const auto gaps = std::ranges::count(pc.timing.stalls, StallKind::KeyGap, &Stall::kind);
    const std::string longest = wholeMs(pc.timing.longestKeyGapMs);
    if (gaps >= kKeyGapsOfSlowTimer) {
        return {PcRating::Bad, msg("pc.slow_keys", longest), msg("pc.power_mode")};
    }
    if (gaps > kMostShortKeyGaps || pc.timing.longestKeyGapMs >= kPressWindows.kool) {
        return {PcRating::Bad, msg("pc.key_gaps", gaps, longest), msg("pc.close_others")};
    }
    if (pc.presses < kFewestCheckedPresses) {
        return {PcRating::Unchecked, msg("pc.few_presses"), msg("pc.play_along")};
    }
    return {PcRating::Good, msg("pc.keys_good")};
}

}  // namespace

Message ratingName(PcFinding::Rating rating) {
    constexpr std::array<std::string_view, 3> kKeys{"pc.good", "pc.unchecked", "pc.problem"};
    return msg(kKeys[static_cast<std::size_t>(rating)]);
}

PcVerdict checkPc(const PcMeasurements& pc) {
    PcVerdict verdict{.findings = {checkPicture(pc), checkSound(pc), checkKeys(pc)}};
    if (const auto bad = std::ranges::count(verdict.findings, PcRating::Bad, &PcFinding::rating); bad > 0) {
        verdict.headline = msg("pc.problems", bad);
    } else if (std::ranges::count(verdict.findings, PcRating::Unchecked, &PcFinding::rating) > 0) {
        verdict.headline = msg("pc.partly_checked");
    } else {
        verdict.headline = msg("pc.ready");
    }
    return verdict;
}

std::string pcReport(const PcMeasurements& pc) {
    const PcVerdict verdict = checkPc(pc);
    const TimingSummary& timing = pc.timing;
    std::string report;
    const auto line = [&report](const std::string& text) { report += text + "\r\n"; };
    const auto tenths = [](double ms) { return formatFixed(ms, 1) + " ms"; };
    line("Koolkey " KOOLKEY_VERSION ": " + verdict.headline.english() + '.');
    line("");
    for (std::size_t i = 0; i < verdict.findings.size(); ++i) {
        const PcFinding& finding = verdict.findings[i];
        line(msg(PcVerdict::kSubjects[i]).english() + ": " + ratingName(finding.rating).english() + ". " +
             finding.sentence.english());
        if (!finding.advice.empty()) line("  " + finding.advice.english());
    }
    line("");
    line("Display: " + formatFixed(timing.displayHz, 2) + " Hz");
    line("Frames: " + formatGrouped(timing.frames) + " drawn, " + formatGrouped(timing.framesLocked) +
         " in step, " + formatGrouped(timing.missedRefreshes) + " missed");
    line("Frame time: " + tenths(timing.frameMsP50) + " usual, " + tenths(timing.frameMsP99) + " for 99%, " +
         tenths(timing.frameMsMax) + " worst");
    line("Sound device: " + (pc.soundProblem.empty() ? pc.soundDevice : "none"));
    line("Buffer: " + wholeMs(timing.bufferMs) + (pc.bufferIsFixed ? " ms, fixed" : " ms, automatic"));
    line("Sound faults: " + formatGrouped(timing.underruns) + " dropouts, " +
         formatGrouped(timing.clockCorrections) + " clock jumps");
    line("Key presses: " + formatGrouped(pc.presses) + ", longest time unread " +
         tenths(timing.longestKeyGapMs));
    return report;
}

}  // namespace koolkey
