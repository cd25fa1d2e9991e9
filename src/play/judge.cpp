#include "play/judge.h"

#include <algorithm>
#include <cstdlib>

namespace koolkey {
namespace {

constexpr Millis kMissedAfterMs = kPressWindows.bad + 1;
constexpr Millis kOverheldAfterMs = kReleaseWindows.good + 1;

// The result has 64 bits, since an edge may have any time.
std::int64_t distanceBetween(Millis a, Millis b) {
    return std::abs(std::int64_t{a} - b);
}

}  // namespace

LaneJudge::LaneJudge(std::span<const Note> notes, int lane)
    : notes_(notes), states_(notes.size(), NoteState::Open), lane_(lane) {}

// A hold never ends after the next note starts, so its tail always falls due first.
std::optional<Millis> LaneJudge::nextDeadline() const {
    if (held_) return std::max(notes_[*held_].end + kOverheldAfterMs, heldSince_);
    if (firstOpen_ < std::ssize(notes_)) return notes_[firstOpen_].start + kMissedAfterMs;
    return std::nullopt;
}

void LaneJudge::settleDeadline(std::vector<Judgement>& out) {
    const Millis deadline = *nextDeadline();
    if (!held_) return missFirstOpen(deadline, out);
    out.push_back(judgementOf(*held_, NotePart::Tail, Verdict::Good, deadline));
    states_[*held_] = NoteState::Hit;
    held_.reset();
}

std::optional<int> LaneJudge::target(Millis time) const {
    std::optional<int> nearest;
    std::int64_t nearestDistance = kMissedAfterMs;
    for (int i = firstOpen_; i < std::ssize(notes_) && notes_[i].start - kPressWindows.bad <= time; ++i) {
        const std::int64_t distance = distanceBetween(time, notes_[i].start);
        if (distance <= kPressWindows.good) return i;
        if (distance < nearestDistance) {
            nearest = i;
            nearestDistance = distance;
        }
    }
    return nearest;
}

void LaneJudge::missFirstOpen(Millis time, std::vector<Judgement>& out) {
    const int index = firstOpen_++;
    const bool hold = notes_[index].hold;
    out.push_back(judgementOf(index, hold ? NotePart::Head : NotePart::Tap, Verdict::Miss, time));
    if (hold) out.push_back(judgementOf(index, NotePart::Tail, Verdict::Miss, time));
    states_[index] = NoteState::Missed;
}

void LaneJudge::hitFirstOpen(Millis time, std::vector<Judgement>& out) {
    const int index = firstOpen_++;
    const Note& note = notes_[index];
    const Verdict verdict = verdictWithin(kPressWindows, distanceBetween(time, note.start));
    out.push_back(judgementOf(index, note.hold ? NotePart::Head : NotePart::Tap, verdict, time));
    out.back().error = time - note.start;
    states_[index] = note.hold ? NoteState::Held : NoteState::Hit;
    if (note.hold) {
        held_ = index;
        heldSince_ = time;
    }
}

void LaneJudge::release(Millis time, std::vector<Judgement>& out) {
    if (!held_) return;
    const Millis end = notes_[*held_].end;
    const Verdict verdict = verdictWithin(kReleaseWindows, distanceBetween(time, end));
    out.push_back(judgementOf(*held_, NotePart::Tail, verdict, time));
    if (verdict != Verdict::Miss) out.back().error = time - end;
    states_[*held_] = verdict == Verdict::Miss ? NoteState::Dropped : NoteState::Hit;
    held_.reset();
}

Judgement LaneJudge::judgementOf(int index, NotePart part, Verdict verdict, Millis settledAt) const {
    const Note& note = notes_[index];
    return {
        part == NotePart::Tail ? note.end : note.start, lane_, index, part, verdict, std::nullopt, settledAt};
}

}  // namespace koolkey
