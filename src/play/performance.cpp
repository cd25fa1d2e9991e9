#include "play/performance.h"

#include <algorithm>

namespace koolkey {
namespace {

// The index is the verdict. 17 Misses in a row empty the gauge, and 8 Kools make up for one.
constexpr std::array<int, kVerdictCount> kLifeChange{8, 5, 0, -30, -60};

constexpr int kMineLifeChange = -60;
// This is twice what a clean play needs, and several minutes of idle tapping.
constexpr std::size_t kEdgesReservedPerNote = 4;
constexpr std::size_t kSpareEdges = 16'384;

}  // namespace

Performance::Performance(const Chart& played, const Mods& mods)
    : chart_(&played),
      mods_(mods),
      judgementTotal_(static_cast<std::size_t>(played.noteCount()) +
                      static_cast<std::size_t>(played.holdCount())) {
    mineHits_.reserve(static_cast<std::size_t>(played.mineCount()));
    judgements_.reserve(judgementTotal_);
    edges_.reserve(kEdgesReservedPerNote * static_cast<std::size_t>(played.noteCount()) + kSpareEdges);
    restart();
}

void Performance::restart() {
    for (int lane = 0; lane < kLaneCount; ++lane) lanes_[lane] = LaneJudge(chart_->timing[lane], lane);
    keysDown_ = {};
    judgements_.clear();
    edges_.clear();
    nextMine_ = {};
    minesLeft_ = chart_->mineCount();
    mineHits_.clear();
    score_ = {};
    now_ = std::numeric_limits<Millis>::min();
    life_ = kFullLife - mods_.lifeLost;
    failed_ = false;
}

void Performance::apply(LaneEdge edge) {
    if (edge.lane < 0 || edge.lane >= kLaneCount) return;
    advanceTo(edge.time);
    if (keysDown_[edge.lane] == edge.down) return;
    keysDown_[edge.lane] = edge.down;
    edges_.push_back({now_, edge.lane, edge.down});
    if (failed_) return;

    if (edge.down) {
        press(lanes_[edge.lane]);
    } else {
        lanes_[edge.lane].release(now_, judgements_);
    }
    scoreNewJudgements();
    // The press may have started a hold whose tail is already due.
    advanceTo(now_);
}

void Performance::press(LaneJudge& lane) {
    const std::optional<int> target = lane.target(now_);
    if (!target) return;
    while (lane.firstOpen() < *target) {
        lane.missFirstOpen(now_, judgements_);
        scoreNewJudgements();
        if (failed_) return;
    }
    lane.hitFirstOpen(now_, judgements_);
}

void Performance::advanceTo(Millis time) {
    now_ = std::max(now_, time);
    settleUpTo(now_);
}

void Performance::finish() {
    settleUpTo(std::numeric_limits<Millis>::max());
    if (!judgements_.empty()) now_ = std::max(now_, judgements_.back().settledAt);
}

void Performance::settleUpTo(Millis time) {
    while (!failed_) {
        // Of deadlines at one time, notes come before mines, and lanes in their order.
        int first = -1;
        Millis firstDeadline = 0;
        for (int place = 0; place < (minesLeft_ > 0 ? 2 : 1) * kLaneCount; ++place) {
            const std::optional<Millis> deadline =
                place < kLaneCount ? lanes_[place].nextDeadline() : mineDeadline(place - kLaneCount);
            if (deadline && (first < 0 || *deadline < firstDeadline)) {
                first = place;
                firstDeadline = *deadline;
            }
        }
        if (first < 0 || firstDeadline > time) return;
        if (first < kLaneCount) {
            lanes_[first].settleDeadline(judgements_);
            scoreNewJudgements();
        } else {
            passMine(first - kLaneCount);
        }
    }
}

// The deadline is a millisecond after the mine, so that all edges of its own millisecond have been applied.
std::optional<Millis> Performance::mineDeadline(int lane) const {
    const std::vector<Mine>& mines = chart_->mines[lane];
    return nextMine_[lane] < mines.size() ? std::optional(mines[nextMine_[lane]].time + 1) : std::nullopt;
}

void Performance::passMine(int lane) {
    const Millis time = chart_->mines[lane][nextMine_[lane]++].time;
    --minesLeft_;
    if (!keysDown_[lane]) return;
    // A mine on a note or inside a hold could not be avoided.
    const std::vector<Note>& notes = chart_->timing[lane];
    const auto reaching = std::ranges::lower_bound(notes, time, {}, &Note::end);
    if (reaching != notes.end() && reaching->start <= time) return;
    mineHits_.push_back({time, lane});
    score_.hitMine();
    changeLife(kMineLifeChange);
}

void Performance::resume(const PerLane<bool>& keysDown, const PerLane<bool>& justPressed) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (justPressed[lane] && !holding(lane)) {
            apply({now_, lane, false});
            apply({now_, lane, true});
        }
        if (!keysDown[lane]) apply({now_, lane, false});
    }
}

Millis Performance::lastEventTime() const {
    if (judgements_.empty()) return mineHits_.empty() ? now_ : mineHits_.back().time;
    const Millis judged = judgements_.back().settledAt;
    return mineHits_.empty() ? judged : std::max(mineHits_.back().time, judged);
}

double Performance::life() const {
    return static_cast<double>(life_) / kFullLife;
}

void Performance::scoreNewJudgements() {
    for (const Judgement& judgement : judgements().subspan(static_cast<std::size_t>(score_.judged()))) {
        score_.add(judgement.verdict);
        changeLife(kLifeChange[static_cast<std::size_t>(judgement.verdict)]);
        if (mods_.suddenDeath && judgement.verdict == Verdict::Miss) failed_ = true;
    }
}

void Performance::changeLife(int by) {
    life_ = std::clamp(life_ + by, 0, kFullLife);
    if (mods_.lifeGauge && life_ == 0) failed_ = true;
}

Performance performEdges(const Chart& played, const Mods& mods, std::span<const LaneEdge> edges) {
    Performance performance(played, mods);
    for (const LaneEdge& edge : edges) performance.apply(edge);
    performance.finish();
    return performance;
}

JudgedPlay judgeRecordedPlay(const Chart& map, const Mods& mods, std::span<const LaneEdge> edges) {
    const auto played = std::make_shared<const Chart>(applyMods(map, mods));
    return {played, performEdges(*played, mods, edges)};
}

}  // namespace koolkey
