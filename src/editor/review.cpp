#include "editor/review.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "chart/formats.h"
#include "editor/details.h"

namespace koolkey {
namespace {

using ProblemKind = Problem::Kind;

// osu!mania's guidelines are in beats at about 180 BPM, so here they are times.
constexpr double kGuidelineBeatMs = 60'000.0 / 180;

struct LevelLimits {
    std::string_view names;
    std::size_t largestChord;
    double forbiddenSnap;  // There are no runs this fast.
    double limitedSnap;    // Runs this fast are short, unless it is 0.
    double shortestHoldBeats;
    double highestSetting;
};

constexpr LevelLimits kLevelLimits[] = {
    {"beginner easy", 2, 4, 2, 1, 7}, {"normal", 2, 6, 4, 0.5, 7.5}, {"hard", 3, 8, 0, 0.25, 8}};

// As in osu!, the name says which difficulty a map is. One with a level or a rate in it, such as "Hard 26",
// is on another scale.
const LevelLimits* limitsOf(const ChartInfo& info) {
    const auto isDigit = [](char each) { return each >= '0' && each <= '9'; };
    std::string name = foldCase(info.version);
    std::ranges::replace_if(
        name, [&](char each) { return (each < 'a' || each > 'z') && !isDigit(each); }, ' ');
    const std::vector<std::string_view> words = split(name, ' ');
    for (const std::string_view word : words) {
        if (!word.empty() && isDigit(word.front()) && !word.starts_with("4k")) return nullptr;
    }
    for (const LevelLimits& limits : kLevelLimits) {
        for (const std::string_view word : split(limits.names, ' ')) {
            if (std::ranges::count(words, word) > 0) return &limits;
        }
    }
    return nullptr;
}

class ProblemFinder {
public:
    explicit ProblemFinder(const OsuText& text) : text_(text) {
        for (const EditNote& note : text.notes) {
            if (rows_.empty() || note.start - rows_.back().front().start > kOnGridMs)
                rows_.emplace_back(&note, 0);
            rows_.back() = {rows_.back().data(), rows_.back().size() + 1};
        }
    }

    void checkNotes() {
        constexpr Millis kStackedMs = 10;
        constexpr Millis kTinyHoldMs = 20;
        PerLane<std::optional<Millis>> ends;
        for (const EditNote& note : text_.notes) {
            std::optional<Millis>& end = ends[note.lane];
            if (end && note.start - *end < kStackedMs) add(ProblemKind::Stacked, note);
            end = std::max(end.value_or(note.end), note.end);
            if (note.end > note.start && note.end - note.start < kTinyHoldMs)
                add(ProblemKind::TinyHold, note);
            if (!isOnGrid(note.start) || !isOnGrid(note.end)) add(ProblemKind::OffGrid, note);
        }
        for (int lane = 0; lane < kLaneCount; ++lane) {
            if (!ends[lane] && !text_.notes.empty()) problems.push_back({ProblemKind::EmptyLane, {}, lane});
        }
    }

    void checkSounds(const Hearing& hearing) {
        for (const auto& row : rows_) {
            if (!hearing.hasSoundAt(row.front().start)) add(ProblemKind::NoSound, row.front());
        }
    }

    // A spike is a second with far more notes than the map's other busy seconds.
    void checkSpikes() {
        constexpr Millis kSecond = 1000;
        constexpr double kSpikeFactor = 2;
        constexpr std::ptrdiff_t kFewestNotes = 10;
        const auto countFrom = [this](Millis time) {
            return std::ranges::lower_bound(text_.notes, time + kSecond, {}, &EditNote::start) -
                   std::ranges::lower_bound(text_.notes, time, {}, &EditNote::start);
        };
        std::vector<std::ptrdiff_t> counts;
        Millis counted = std::numeric_limits<Millis>::min();
        for (const auto& row : rows_) {
            if (row.front().start < counted) continue;
            counts.push_back(countFrom(row.front().start));
            counted = row.front().start + kSecond;
        }
        if (counts.size() < 10) return;
        std::ranges::sort(counts);
        const double usual = static_cast<double>(counts[(counts.size() - 1) * 9 / 10]);
        for (const auto& row : rows_) {
            const std::ptrdiff_t count = countFrom(row.front().start);
            if (count >= kFewestNotes && static_cast<double>(count) > kSpikeFactor * usual)
                add(ProblemKind::Spike, row.front());
        }
    }

    void checkLimits(const LevelLimits& limits) {
        // These guidelines bend with the song, so only what is about twice past one counts.
        constexpr double kLeeway = 1.8;
        constexpr int kLongestRun = 5;
        PerLane<Millis> heldUntil;
        heldUntil.fill(std::numeric_limits<Millis>::min());
        int fastRun = 1;
        int limitedRun = 1;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const EditNote& first = rows_[i].front();
            const auto held =
                std::ranges::count_if(heldUntil, [&](Millis end) { return end > first.start + kOnGridMs; });
            const double gap = i > 0 ? first.start - rows_[i - 1].front().start : HUGE_VAL;
            // A chord before a rest may have one key more, as an accent.
            const bool accent =
                i + 1 == rows_.size() || rows_[i + 1].front().start - first.start >= kGuidelineBeatMs - 10;
            // So may one beside a hold, as in many ranked maps.
            if (rows_[i].size() > limits.largestChord + (accent ? 1 : 0) ||
                rows_[i].size() + held > limits.largestChord + 1)
                add(ProblemKind::ChordTooLarge, first);
            for (const EditNote& note : rows_[i]) {
                heldUntil[note.lane] = note.end;
                if (note.end > note.start &&
                    kLeeway * (note.end - note.start) < limits.shortestHoldBeats * kGuidelineBeatMs)
                    add(ProblemKind::HoldTooShort, note);
            }
            fastRun = gap * limits.forbiddenSnap <= kGuidelineBeatMs + 10 ? fastRun + 1 : 1;
            limitedRun = limits.limitedSnap > 0 && gap * limits.limitedSnap <= kGuidelineBeatMs + 10
                             ? limitedRun + 1
                             : 1;
            if (fastRun >= 4) add(ProblemKind::RunTooFast, first);
            if (limitedRun == 2 * kLongestRun) add(ProblemKind::RunTooLong, first);
        }
        if (std::max(difficultyIn(text_, kOverallDifficultyKey), difficultyIn(text_, kDrainRateKey)) >
            limits.highestSetting)
            problems.push_back({ProblemKind::SettingsTooHigh, {}});
    }

    std::vector<Problem> problems;

private:
    // These have all the lines of the known snaps.
    bool isOnGrid(Millis time) const {
        return std::ranges::any_of(std::array{16, 12, 5, 7, 9}, [&](int snap) {
            return std::abs(text_.grid().nearest(time, snap) - time) <= kOnGridMs;
        });
    }

    void add(ProblemKind kind, const EditNote& note) {
        constexpr Millis kCloseMs = 2000;
        const auto [last, isFirst] = latest_.try_emplace(kind, problems.size());
        if (!isFirst && note.start - problems[last->second].span.to <= kCloseMs) {
            problems[last->second].span.to = note.start;
            ++problems[last->second].count;
        } else {
            last->second = problems.size();
            problems.push_back({kind, {note.start, note.start}, note.lane});
        }
    }

    const OsuText& text_;
    std::vector<std::span<const EditNote>> rows_;
    std::map<ProblemKind, std::size_t> latest_;
};

}  // namespace

std::vector<Problem> findProblems(const OsuText& text, const Hearing* hearing) {
    ProblemFinder finder(text);
    finder.checkNotes();
    finder.checkSpikes();
    if (hearing) finder.checkSounds(*hearing);
    if (const LevelLimits* limits = limitsOf(text.info())) finder.checkLimits(*limits);
    std::ranges::stable_sort(finder.problems, {},
                             [](const Problem& each) { return std::pair(each.hasPlace(), each.span.from); });
    return std::move(finder.problems);
}

Message describe(const Problem& problem) {
    switch (problem.kind) {
        case ProblemKind::NoSound: return msg("editor.problem.no_sound", problem.count);
        case ProblemKind::OffGrid: return msg("editor.problem.off_grid", problem.count);
        case ProblemKind::Stacked: return msg("editor.problem.stacked", problem.count);
        case ProblemKind::TinyHold: return msg("editor.problem.tiny_hold", problem.count);
        case ProblemKind::EmptyLane: return msg("editor.problem.empty_lane", problem.lane + 1);
        case ProblemKind::Spike: return msg("editor.problem.spike");
        case ProblemKind::ChordTooLarge: return msg("editor.problem.chord");
        case ProblemKind::RunTooFast: return msg("editor.problem.fast_run");
        case ProblemKind::RunTooLong: return msg("editor.problem.long_run");
        case ProblemKind::HoldTooShort: return msg("editor.problem.short_hold");
        default: return msg("editor.problem.settings");
    }
}

Review reviewOf(const OsuText& text, TimeSpan reach, const Hearing* hearing) {
    Review review{.reach = reach, .density = std::vector<float>(Review::kDensityBins)};
    if (std::vector<FileChart> read = formatToTry(".osu").read(text.bytes()); read.front().chart) {
        review.chart = std::make_shared<const Chart>(std::move(*read.front().chart));
        review.patterns = findPatterns(*review.chart);
        // Such notes bring their own sounds.
        if (std::ranges::any_of(review.chart->hitSounds, &HitSound::keySound)) hearing = nullptr;
    }
    review.problems = findProblems(text, hearing);
    for (const EditNote& note : text.notes) {
        const double share = static_cast<double>(note.start - reach.from) / (reach.to - reach.from + 1);
        ++review.density.at(static_cast<std::size_t>(share * Review::kDensityBins));
    }
    const float densest = std::max(std::ranges::max(review.density), 1.0F);
    for (float& each : review.density) each /= densest;
    return review;
}

}  // namespace koolkey
