#include "editor/document.h"

#include <algorithm>
#include <iterator>

#include "base/geometry.h"
#include "chart/limits.h"

namespace koolkey {
namespace {

EditNotes mergedNotes(const EditNotes& some, const EditNotes& others) {
    EditNotes all(some.size() + others.size());
    std::ranges::merge(some, others, all.begin());
    return all;
}

void endBefore(EditNote& hold, Millis next, const BeatGrid& grid) {
    if (hold.end < next) return;
    const Millis end = roundToInt(grid.step(next, -1, 4));
    hold.end = end > hold.start + kOnGridMs ? end : hold.start;
}

}  // namespace

EditNotes notesWithout(const EditNotes& notes, const EditNotes& gone) {
    EditNotes left;
    std::ranges::set_difference(notes, gone, std::back_inserter(left));
    return left;
}

EditNotes notesWith(const EditNotes& notes, EditNotes& added, const BeatGrid& grid) {
    std::ranges::sort(added);
    PerLane<EditNotes> lanes;
    for (const EditNote& note : added) {
        EditNotes& lane = lanes[note.lane];
        if (!lane.empty() && note.start - lane.back().start <= kOnGridMs) continue;
        if (!lane.empty()) endBefore(lane.back(), note.start, grid);
        lane.push_back(note);
    }
    added.clear();
    for (const EditNotes& lane : lanes) added = mergedNotes(added, lane);

    EditNotes kept;
    kept.reserve(notes.size());
    for (EditNote note : notes) {
        const EditNotes& lane = lanes[note.lane];
        const auto next = std::ranges::lower_bound(lane, note.start - kOnGridMs, {}, &EditNote::end);
        if (next != lane.end() && next->start <= note.start + kOnGridMs) continue;
        if (next != lane.end()) endBefore(note, next->start, grid);
        kept.push_back(note);
    }
    // Stacked holds that now end together may have to change places.
    if (!std::ranges::is_sorted(kept)) std::ranges::sort(kept);
    return mergedNotes(kept, added);
}

TimeSpan extentOf(const EditNotes& notes) {
    return {notes.front().start, std::ranges::max(notes, {}, &EditNote::end).end};
}

bool withinLimits(const EditNotes& notes) {
    return notes.empty() || (std::ssize(notes) <= kMostNotes && notes.front().start >= kEarliestMapTime &&
                             extentOf(notes).to <= kLatestMapTime);
}

void Document::change(OsuText next, int gesture) {
    const bool sameLines = &next.lines() == &text_.lines() || next.lines() == text_.lines();
    if (sameLines && next.notes == text_.notes) return;
    if (gesture != 0 && canUndo() && !canRedo() && steps_.back().gesture == gesture) undo();
    steps_.resize(done_);

    Step step{.notes = {notesWithout(text_.notes, next.notes), notesWithout(next.notes, text_.notes)},
              .gesture = gesture,
              .state = ++count_};
    if (const OsuLines &before = text_.lines(), &after = next.lines(); &before != &after) {
        const auto [from, to] = std::ranges::mismatch(before, after);
        const auto [fromEnd, toEnd] = std::mismatch(before.rbegin(), std::make_reverse_iterator(from),
                                                    after.rbegin(), std::make_reverse_iterator(to));
        step.firstLine = from - before.begin();
        step.lines = {OsuLines(from, fromEnd.base()), OsuLines(to, toEnd.base())};
    }
    text_ = std::move(next);
    if (step.notes[0] == step.notes[1] && step.lines[0] == step.lines[1]) return;
    steps_.push_back(std::move(step));
    ++done_;
}

std::optional<TimeSpan> Document::undo() {
    return canUndo() ? apply(steps_[--done_], false) : std::nullopt;
}

std::optional<TimeSpan> Document::redo() {
    return canRedo() ? apply(steps_[done_++], true) : std::nullopt;
}

std::optional<TimeSpan> Document::apply(const Step& step, bool forwards) {
    const std::size_t coming = forwards ? 1 : 0;
    text_.notes = mergedNotes(notesWithout(text_.notes, step.notes[1 - coming]), step.notes[coming]);
    if (step.lines[0] == step.lines[1]) return extentOf(mergedNotes(step.notes[0], step.notes[1]));
    OsuLines lines = text_.lines();
    const auto first = lines.begin() + step.firstLine;
    const auto at = lines.erase(first, first + std::ssize(step.lines[1 - coming]));
    lines.insert(at, step.lines[coming].begin(), step.lines[coming].end());
    text_.setLines(std::move(lines));
    return std::nullopt;
}

}  // namespace koolkey
