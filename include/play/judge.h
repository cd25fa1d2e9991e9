#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chart/chart.h"
#include "play/judgement.h"

namespace koolkey {

enum class NoteState : std::uint8_t {
    Open,
    Held,
    Dropped,  // The hold was let go too early.
    Hit,      // The tap, or the hold's tail, was hit.
    Missed
};

// The rules for one lane. Each call settles at most one note, so that the caller can order the lanes
// and stop at any judgement. The notes must outlive the judge.
class LaneJudge {
public:
    LaneJudge() = default;
    LaneJudge(std::span<const Note> notes, int lane);

    // Returns when something is next settled without an edge.
    std::optional<Millis> nextDeadline() const;
    void settleDeadline(std::vector<Judgement>& out);

    // Returns the note that a press would take. Deadlines up to `time` must have been settled.
    std::optional<int> target(Millis time) const;
    int firstOpen() const { return firstOpen_; }
    void missFirstOpen(Millis time, std::vector<Judgement>& out);
    void hitFirstOpen(Millis time, std::vector<Judgement>& out);
    void release(Millis time, std::vector<Judgement>& out);

    NoteState state(std::size_t index) const { return states_[index]; }
    bool holding() const { return held_.has_value(); }

private:
    Judgement judgementOf(int index, NotePart part, Verdict verdict, Millis settledAt) const;

    std::span<const Note> notes_;
    std::vector<NoteState> states_;
    int lane_ = 0;
    int firstOpen_ = 0;  // Every note before it is settled or held, and none after it.
    std::optional<int> held_;
    Millis heldSince_ = 0;  // A very short hold can be taken after its tail was due.
};

}  // namespace koolkey
