#include "chart/chart_builder.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {
namespace {

// Computes floor(time + 0.5) without a library call. NaN and times far outside the map's range stay outside.
Millis roundedMapTime(double time) {
    const double raised =
        (time >= 2 * kEarliestMapTime ? std::min(time, 2 * kLatestMapTime) : 2 * kEarliestMapTime) + 0.5;
    const auto truncated = static_cast<Millis>(raised);
    return raised < truncated ? truncated - 1 : truncated;
}

}  // namespace

void ChartBuilder::reserve(std::size_t notes) {
    notes = std::min<std::size_t>(notes, kMostNotes + 1);
    lines_.reserve(notes);
    for (auto& lane : chart_.timing) lane.reserve(notes / (kLaneCount - 1));
}

bool ChartBuilder::addNote(int lane, double start, std::optional<double> end, std::uint32_t hitSound,
                           const char* line) {
    const Millis from = roundedMapTime(start);
    const Millis to = end ? std::max(from, roundedMapTime(*end)) : from;
    if (from < kEarliestMapTime || to > kLatestMapTime) {
        log_.warn(line, "map.note_out_of_range");
        return false;
    }
    if (end && to == from) log_.warn(line, "map.hold_backwards");
    chart_.timing[lane].push_back({from, to, static_cast<std::uint32_t>(lines_.size()), hitSound, to > from});
    lines_.push_back(line);
    lastEnd_ = std::max(lastEnd_, to);
    return true;
}

void ChartBuilder::addMine(int lane, double time, const char* line) {
    const Millis at = roundedMapTime(time);
    if (at < kEarliestMapTime || at > kLatestMapTime) {
        return log_.warn(line, "map.mine_out_of_range");
    }
    chart_.mines[lane].push_back({at});
    ++mineCount_;
}

void ChartBuilder::repairLane(std::vector<Note>& notes) {
    if (!std::ranges::is_sorted(notes, {}, &Note::start)) std::ranges::stable_sort(notes, {}, &Note::start);
    std::size_t kept = 0;
    for (Note note : notes) {
        if (kept > 0 && notes[kept - 1].start == note.start) {
            if (note.end > notes[kept - 1].end) std::swap(note, notes[kept - 1]);
            log_.warn(lines_[note.order], "map.note_doubled");
            continue;
        }
        if (kept > 0 && notes[kept - 1].end > note.start) {
            notes[kept - 1].end = note.start;
            log_.warn(lines_[notes[kept - 1].order], "map.hold_overlaps");
        }
        notes[kept++] = note;
    }
    notes.resize(kept);
}

FileChart ChartBuilder::finish(ChartDetail detail) {
    if (full()) return {Error{msg("map.too_many_notes", formatGrouped(kMostNotes))}, Refusal::TooLarge};
    if (noteCount() == 0) return {Error{msg("map.no_notes")}, Refusal::NoNotes};
    for (auto& lane : chart_.timing) repairLane(lane);
    for (auto& lane : chart_.mines) std::ranges::sort(lane, {}, &Mine::time);
    std::ranges::stable_sort(chart_.samples, {}, &SampleEvent::time);
    ChartInfo& info = chart_.info;
    if (info.titleUnicode.empty()) info.titleUnicode = info.title;
    if (info.artistUnicode.empty()) info.artistUnicode = info.artist;
    if (detail == ChartDetail::Whole) {
        tempos_.layOut(chart_);
    } else {
        info.mainBpm = tempos_.mainBpm(chart_.lastEnd());
    }
    return {std::move(chart_)};
}

}  // namespace koolkey
