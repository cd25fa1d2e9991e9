#include "editor/session.h"

#include <algorithm>
#include <cmath>

#include "base/geometry.h"
#include "chart/limits.h"

namespace koolkey {
namespace {

Millis timeOfBeat(const BeatGrid& grid, double beat) {
    return roundToInt(std::clamp(grid.timeAt(beat), 2 * kEarliestMapTime, 2 * kLatestMapTime));
}

}  // namespace

void EditSession::changeSnap(int direction) {
    snap_ =
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(snap_) + direction, 0, std::ssize(kSnaps) - 1);
}

TimeSpan EditSession::reach() const {
    constexpr double kWithoutMusicMs = 30'000;
    const TimeSpan extent = notes().empty() ? TimeSpan{} : extentOf(notes());
    const double end = std::max<double>(musicMs_.value_or(extent.to + kWithoutMusicMs), extent.to);
    return {std::min(extent.from, 0), roundToInt(std::clamp(end, 1000.0, kLatestMapTime))};
}

void EditSession::seekExactly(double ms) {
    const TimeSpan all = reach();
    cursor_ = std::clamp<double>(ms, all.from, all.to);
    markedFrom_.reset();
}

void EditSession::seek(double ms, std::optional<int> toSnap) {
    const TimeSpan all = reach();
    const int by = toSnap.value_or(snap());
    cursor_ = grid().nearest(std::clamp<double>(ms, all.from, all.to), by);
    if (cursor_ < all.from - kOnGridMs) cursor_ = grid().step(cursor_, 1, by);
    if (cursor_ > all.to + kOnGridMs) cursor_ = grid().step(cursor_, -1, by);
    cursor_ = std::max(cursor_, all.from - kOnGridMs);
    markedFrom_.reset();
}

void EditSession::step(int steps, std::optional<int> bySnap) {
    const TimeSpan all = reach();
    for (int left = std::abs(steps); left > 0; --left) {
        const double next = grid().step(cursor_, steps > 0 ? 1 : -1, bySnap.value_or(snap()));
        if (steps > 0 ? next > all.to + kOnGridMs : next < all.from - kOnGridMs) break;
        cursor_ = next;
    }
    markedFrom_.reset();
}

std::optional<EditNote> EditSession::noteAt(int lane, double ms, double leewayMs) const {
    std::optional<EditNote> found;
    for (const EditNote& note : notes()) {
        if (note.start > ms + leewayMs) break;
        if (note.lane != lane || note.end < ms - leewayMs) continue;
        if (!found || std::abs(note.start - ms) < std::abs(found->start - ms)) found = note;
    }
    return found;
}

bool EditSession::replace(const EditNotes& gone, EditNotes added, int gesture) {
    const auto inLanes = [](const EditNote& note) { return note.lane >= 0 && note.lane < kLaneCount; };
    if (!std::ranges::all_of(added, inLanes)) return false;
    OsuText next = text();
    next.notes = notesWith(notesWithout(notes(), gone), added, grid());
    if (!withinLimits(next.notes)) return false;
    document_.change(std::move(next), gesture);
    selectNotes({});
    return true;
}

bool EditSession::replaceAndSelect(const EditNotes& gone, EditNotes added, std::optional<TimeSpan> span) {
    if (!replace(gone, added)) return false;
    notesWith({}, added, grid());
    selectNotes(std::move(added));
    if (span) span_ = span;
    return true;
}

bool EditSession::edit(const std::function<bool(OsuText&)>& change, int gesture) {
    OsuText next = text();
    if (!change(next)) return false;
    const std::size_t section = grid().sectionAt(cursor_);
    const TempoPoint before = grid().tempos()[section];
    const bool samePoints = next.grid().tempos().size() == grid().tempos().size();
    if (next.notes != notes()) selectNotes({});
    document_.change(std::move(next), gesture);
    const TempoPoint after = samePoints ? grid().tempos()[section] : before;
    seekExactly(after.time + (cursor_ - before.time) * after.beatMs / before.beatMs);
    return true;
}

void EditSession::show(std::optional<TimeSpan> changed) {
    constexpr double kInViewMs = 600;
    selectNotes({});
    if (changed && (cursor_ < changed->from - kInViewMs || cursor_ > changed->to + kOnGridMs))
        seekExactly(grid().exact(changed->from));
    if (!changed && grid().snapOf(cursor_) == 0) seek(cursor_);
}

EditNotes EditSession::notesIn(TimeSpan span) const {
    const auto first = std::ranges::lower_bound(notes(), span.from, {}, &EditNote::start);
    return {first, std::ranges::upper_bound(first, notes().end(), span.to, {}, &EditNote::start)};
}

void EditSession::select(TimeSpan span, int firstLane, int lastLane) {
    selectNotes(notesIn(span));
    std::erase_if(selected_,
                  [=](const EditNote& note) { return note.lane < firstLane || note.lane > lastLane; });
    span_ = span;
}

void EditSession::selectNotes(EditNotes notes) {
    constexpr auto kRounding = static_cast<Millis>(kOnGridMs);
    selected_ = std::move(notes);
    span_.reset();
    if (!selected_.empty()) span_ = {selected_.front().start - kRounding, selected_.back().start + kRounding};
    markedFrom_.reset();
}

void EditSession::selectBetween(double one, double other) {
    const TimeSpan span{roundToInt(std::min(one, other) - kOnGridMs),
                        roundToInt(std::max(one, other) - kOnGridMs) - 1};
    span.to > span.from ? select(span) : selectNotes({});
}

void EditSession::mark(const std::function<void()>& move) {
    const double from = markedFrom_.value_or(cursor_);
    move();
    selectBetween(from, cursor_);
    markedFrom_ = from;
}

void EditSession::copy() {
    if (selected_.empty()) return;
    copied_.clear();
    const auto beatOf = [this](Millis time) { return grid().beatAt(grid().exact(time)); };
    const double first = beatOf(selected_.front().start);
    for (const EditNote& note : selected_)
        copied_.push_back({note, beatOf(note.start) - first, beatOf(note.end) - first});
}

void EditSession::paste() {
    if (copied_.empty()) return;
    const double first = grid().beatAt(cursor_);
    EditNotes added;
    for (const auto& [note, start, end] : copied_)
        added.push_back(
            {timeOfBeat(grid(), first + start), note.lane, timeOfBeat(grid(), first + end), note.source});
    replaceAndSelect({}, std::move(added), std::nullopt);
}

void EditSession::mirror() {
    EditNotes mirrored = selected_;
    for (EditNote& note : mirrored) note.lane = kLaneCount - 1 - note.lane;
    replaceAndSelect(selected_, std::move(mirrored), span_);
}

EditNotes EditSession::moved(double beats, int lanes) const {
    const auto carried = [&](Millis time) {
        return beats == 0 ? time : timeOfBeat(grid(), grid().beatAt(grid().exact(time)) + beats);
    };
    EditNotes notes;
    for (const EditNote& note : selected_)
        notes.push_back({carried(note.start), note.lane + lanes, carried(note.end), note.source});
    return notes;
}

void EditSession::move(double beats, int lanes) {
    if (beats != 0 || lanes != 0)
        replaceAndSelect(selected_, moved(beats, lanes), beats == 0 ? span_ : std::nullopt);
}

}  // namespace koolkey
