#include "play/pacer.h"

#include <algorithm>
#include <cmath>

namespace koolkey {
namespace {

// In periods. The compositor works just after a blank; the rest is left for a late wake and for drawing.
constexpr double kWakeBeforeBlank = 0.75;

// Wide enough for a rate that is known only in whole hertz: 59.94 reads as 59.
constexpr double kSameDisplayTolerance = 0.02;
// With a dynamic refresh rate, Windows tells of the base rate, and at times runs at a multiple of it.
constexpr double kLargestBoost = 4;
constexpr double kStaleBlankMs = 250;
constexpr double kLockLastsMs = 1000;

// Blanks are stamped with noise, so each only nudges the phase and the period.
constexpr double kPhaseGain = 0.05;
constexpr double kPeriodGain = 0.0001;
constexpr double kLargestNudgeMs = 0.04;
// A blank further off than this, in periods, is a bad answer, unless those after it say the same.
constexpr double kLargestAgreement = 0.125;
constexpr int kDisagreementsToRelock = 8;

// The first of `blank`, and those after it, that has not passed.
Instant comingBlank(Instant blank, double periodMs, Instant now) {
    return blank + std::max(0.0, std::ceil((now - blank) / periodMs)) * periodMs;
}

// Written so that a period or time that is not a number fails.
bool isUsableBlank(const Blank& blank, Instant now, double displayHz) {
    const double boost = std::round(1000 / displayHz / blank.periodMs);
    return boost >= 1 && boost <= kLargestBoost &&
           std::abs(blank.periodMs * boost * displayHz / 1000 - 1) <= kSameDisplayTolerance &&
           std::abs(now - blank.at) <= kStaleBlankMs;
}

void steerByBlank(FramePlan& plan, const Blank& blank, Instant now) {
    const double errorMs = std::remainder(blank.at - plan.shownAt, plan.periodMs);
    // Two rates that both pass for the display differ by twice the tolerance at most.
    const bool sameRate = std::abs(blank.periodMs / plan.periodMs - 1) <= 3 * kSameDisplayTolerance;
    if (plan.confirmedAt && sameRate && std::abs(errorMs) <= kLargestAgreement * plan.periodMs) {
        plan.shownAt = plan.shownAt + std::clamp(errorMs * kPhaseGain, -kLargestNudgeMs, kLargestNudgeMs);
        plan.periodMs += errorMs * kPeriodGain;
    } else if (!plan.confirmedAt || ++plan.disagreements >= kDisagreementsToRelock) {
        plan.shownAt = plan.shownAt + std::remainder(blank.at - plan.shownAt, blank.periodMs);
        plan.periodMs = blank.periodMs;
        plan.previousTakenAt.reset();
    } else {
        return;
    }
    plan.confirmedAt = now;
    plan.disagreements = 0;
}

}  // namespace

FramePlan planFrame(const FramePlan& last, Instant now, double displayHz, std::optional<Blank> blank) {
    FramePlan plan{.pacing = {displayHz}, .periodMs = 1000 / displayHz};
    if (last.periodMs > 0 && displayHz == last.pacing.displayHz) {
        plan = last;
        const Instant takenAt = comingBlank(last.shownAt, last.periodMs, now);
        const double refreshes =
            std::round((takenAt - last.previousTakenAt.value_or(takenAt)) / last.periodMs);
        plan.pacing.missedRefreshes = static_cast<int>(std::clamp(refreshes - 1, 0.0, 1e6));
        plan.previousTakenAt = takenAt;
    }
    plan.shownAt = comingBlank(last.shownAt + plan.periodMs, plan.periodMs, now);
    if (blank && isUsableBlank(*blank, now, displayHz)) steerByBlank(plan, *blank, now);
    const double leadMs = kWakeBeforeBlank * plan.periodMs;
    // A frame that is behind hurries for the next blank. The first of a run waits for one that it is sure of.
    plan.shownAt = comingBlank(plan.shownAt, plan.periodMs, plan.previousTakenAt ? now : now + leadMs);
    plan.wakeAt = std::max(now, Instant{plan.shownAt.ms - leadMs});
    plan.pacing.locked = plan.confirmedAt && now - *plan.confirmedAt <= kLockLastsMs;
    return plan;
}

FramePlan planAfterWaking(FramePlan plan, Instant now) {
    plan.shownAt = comingBlank(plan.shownAt, plan.periodMs, now);
    return plan;
}

}  // namespace koolkey
