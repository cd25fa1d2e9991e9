#pragma once

#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "play/judge.h"
#include "play/mods.h"
#include "play/score.h"

namespace koolkey {

struct MineHit {
    Millis time = 0;
    int lane = 0;
};

// One play of a chart: edges in, judgements and score out. The result depends on the edges alone,
// not on how often it is advanced. Nothing is allocated after construction, unless a player makes many
// thousands of presses more than there are notes.
class Performance {
public:
    // `played` is the result of applyMods(map, mods), and must outlive this.
    explicit Performance(const Chart& played, const Mods& mods = {});
    explicit Performance(Chart&&, const Mods& = {}) = delete;

    // Goes back to before the first edge, and reuses the memory.
    void restart();
    // An edge from before now() is judged and recorded at now(). One that changes no key is ignored.
    void apply(LaneEdge edge);
    // Settles what is due at or before `time`. A time before now() does nothing.
    void advanceTo(Millis time);
    // Settles everything that is left, as if no key moved again.
    void finish();
    // After a pause it releases, at now(), each lane that was down and no longer is. A key that went down
    // during the pause is not a press, unless it is in `justPressed` and is not taking up a hold again.
    void resume(const PerLane<bool>& keysDown, const PerLane<bool>& justPressed = {});

    // A play is finished when everything is judged and every mine has passed, or when it has failed.
    bool finished() const { return failed_ || (judgements_.size() == judgementTotal_ && minesLeft_ == 0); }
    // Nothing is judged after the judgement that failed the play.
    bool failed() const { return failed_; }
    // Before the first edge or advance it is the lowest Millis.
    Millis now() const { return now_; }

    const Score& score() const { return score_; }
    // Life runs from 0 to 1. It moves with every mod, but only ends a play under Mods::lifeGauge.
    double life() const;
    // Judgements are in the order in which they were settled.
    std::span<const Judgement> judgements() const { return judgements_; }
    // Returns the number of judgements in a whole play.
    std::size_t judgementTotal() const { return judgementTotal_; }
    // Returns the time of the latest judgement or mine hit, or now() before the first.
    Millis lastEventTime() const;
    std::span<const MineHit> mineHits() const { return mineHits_; }
    // The edges are the replay. They are still recorded after the play has finished.
    std::span<const LaneEdge> edges() const { return edges_; }

    bool keyDown(int lane) const { return keysDown_[lane]; }
    bool holding(int lane) const { return lanes_[lane].holding(); }
    NoteState noteState(int lane, std::size_t index) const { return lanes_[lane].state(index); }

    const Chart& chart() const { return *chart_; }
    const Mods& mods() const { return mods_; }

private:
    void press(LaneJudge& lane);
    void settleUpTo(Millis time);
    std::optional<Millis> mineDeadline(int lane) const;
    void passMine(int lane);
    void scoreNewJudgements();
    void changeLife(int by);

    const Chart* chart_;
    Mods mods_;
    PerLane<LaneJudge> lanes_;
    PerLane<bool> keysDown_{};
    std::vector<Judgement> judgements_;
    std::vector<LaneEdge> edges_;
    std::size_t judgementTotal_;
    PerLane<std::size_t> nextMine_{};
    int minesLeft_ = 0;
    std::vector<MineHit> mineHits_;
    Score score_;
    Millis now_ = 0;
    int life_ = 0;
    bool failed_ = false;
};

// Returns the finished play that these edges give.
Performance performEdges(const Chart& played, const Mods& mods, std::span<const LaneEdge> edges);

// A performance, with the chart that must outlive it.
struct JudgedPlay {
    std::shared_ptr<const Chart> played;
    Performance performance;
};

// Judges a recorded play again. `map` is in map time, and the edges are as they were recorded.
JudgedPlay judgeRecordedPlay(const Chart& map, const Mods& mods, std::span<const LaneEdge> edges);

}  // namespace koolkey
