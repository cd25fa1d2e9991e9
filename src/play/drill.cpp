#include "play/drill.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace koolkey {
namespace {

// A drill is long enough to be a phrase, and short enough to be repeated often.
constexpr double kShortestDrillMs = 6000;
constexpr double kLongestDrillMs = 2 * kShortestDrillMs;
// The section grows to a bar line that is at most this far away.
constexpr double kFurthestBarLineMs = 3000;
// Rounding, by the editor and by the rate, leaves a note this far from where it belongs.
constexpr Millis kDrillSlackMs = 3;
constexpr int kDrillStepsBelowFullSpeed = 4;

struct PointLoss {
    Millis time;  // Map time.
    int points;
};

// A section holds a note by its start, so that is where the loss of a tail belongs.
std::vector<PointLoss> pointLosses(Rate rate, std::span<const Judgement> judgements) {
    std::vector<PointLoss> losses;
    PerLane<Millis> latestStart{};
    for (const Judgement& judgement : judgements) {
        Millis& start = latestStart[judgement.lane];
        if (judgement.part != NotePart::Tail) start = judgement.noteTime;
        const int lost = verdictPoints(Verdict::Kool) - verdictPoints(judgement.verdict);
        if (lost > 0) losses.push_back({static_cast<Millis>(std::lround(start * rate.factor())), lost});
    }
    std::ranges::sort(losses, {}, &PointLoss::time);
    return losses;
}

// A phrase has two, four, eight or more bars of four beats.
double phraseLength(double bpm) {
    double length = 4 * 60'000 / std::max(bpm, 1.0);
    while (length < kShortestDrillMs) length *= 2;
    return std::min(length, kLongestDrillMs);
}

// Returns the span from the first to the last loss of the costliest stretch. The earliest wins a tie.
TimeSpan costliestStretch(std::span<const PointLoss> losses, double length) {
    TimeSpan costliest;
    std::int64_t mostLost = 0;
    std::int64_t lost = 0;
    std::size_t first = 0;
    for (const PointLoss& last : losses) {
        lost += last.points;
        while (last.time - losses[first].time > length) lost -= losses[first++].points;
        if (lost > mostLost) {
            mostLost = lost;
            costliest = {losses[first].time, last.time};
        }
    }
    return costliest;
}

// Ends just before a bar line, since the note on it belongs to the next phrase.
TimeSpan grownToBarLines(TimeSpan span, std::span<const BarLine> bars) {
    const auto barAfter = [bars](Millis time) {
        return std::ranges::upper_bound(bars, static_cast<double>(time), {}, &BarLine::time);
    };
    TimeSpan grown{span.from - kDrillSlackMs, span.to + kDrillSlackMs};
    const auto opening = barAfter(span.from + kDrillSlackMs);
    if (opening != bars.begin() && span.from - opening[-1].time <= kFurthestBarLineMs) {
        grown.from = std::min(grown.from, static_cast<Millis>(opening[-1].time) - kDrillSlackMs);
    }
    const auto closing = barAfter(span.to + 2 * kDrillSlackMs);
    if (closing != bars.end() && closing->time - span.to <= kFurthestBarLineMs) {
        grown.to = static_cast<Millis>(closing->time) - kDrillSlackMs;
    }
    return grown;
}

}  // namespace

std::optional<TimeSpan> weakestSection(const Chart& map, Rate rate, std::span<const Judgement> judgements) {
    const std::vector<PointLoss> losses = pointLosses(rate, judgements);
    if (losses.empty()) return std::nullopt;
    const double phrase = phraseLength(map.info.mainBpm);
    const TimeSpan stretch = costliestStretch(losses, phrase);

    // A short stumble is practised with what leads into it and out of it.
    const auto length = std::max(static_cast<Millis>(kShortestDrillMs), stretch.to - stretch.from);
    const Millis centred = stretch.from - (length - (stretch.to - stretch.from)) / 2;
    const Millis from = std::max(std::min(centred, map.lastEnd() - length), map.firstStart());
    return grownToBarLines({from, std::min(from + length, map.lastEnd())}, map.barLines);
}

Drill::Drill(Rate fullSpeed) : fullSpeed_(fullSpeed), rate_(fullSpeed.stepped(-kDrillStepsBelowFullSpeed)) {}

bool Drill::finishPass(const Score& pass) {
    const bool comboKept =
        pass.count(Verdict::Miss) == 0 && pass.count(Verdict::Bad) == 0 && pass.minesHit == 0;
    if (pass.judged() == 0 || !comboKept || pass.accuracy() < kCleanAccuracy) return false;
    if (rate_ == fullSpeed_) mastered_ = true;
    rate_ = std::min(rate_.stepped(1), fullSpeed_);
    return true;
}

DrillFocus::DrillFocus(const Chart& map, const Mods& mods, const PlayPart& part)
    : part_(part), rate_(mods.rate), patterns_(findPatterns(applyMods(map, mods))) {}

Message DrillFocus::figuresOf(const Performance& pass) const {
    const double scale = pass.mods().rate.factor() / rate_.factor();
    std::vector<PlacedJudgement> placed;
    for (const Judgement& judgement : pass.judgements()) {
        const Millis start = pass.chart().timing[judgement.lane][judgement.index].start;
        const Stretch& stretch = *patterns_.stretchAt(static_cast<Millis>(start * scale) + kDrillSlackMs);
        placed.push_back({judgement, stretch.pattern, stretch.bpm});
    }
    const PartFigures figures = koolkey::figuresOf(placed, part_);
    if (figures.score.judged() == 0) return msg("drill.no_notes");
    const std::string accuracy = formatFixed(figures.score.accuracy(), 1);
    const long ms = std::lround(figures.errors.mean);
    if (figures.errors.count == 0) return msg("drill.all_missed");
    if (ms == 0) return msg("drill.on_time", accuracy);
    return msg(ms > 0 ? "drill.late" : "drill.early", accuracy, std::abs(ms));
}

}  // namespace koolkey
