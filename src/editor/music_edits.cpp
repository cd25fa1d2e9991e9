#include "editor/music_edits.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/geometry.h"

namespace koolkey {
namespace {

// One press changes about this share of the notes, which can be felt.
constexpr double kShareChanged = 0.15;
// Each further note of a chord needs a stronger sound.
constexpr double kChordNoteWorth = 0.45;
constexpr double kSameRowMs = 15;

std::size_t countToChange(const EditNotes& notes) {
    return static_cast<std::size_t>(std::ceil(kShareChanged * static_cast<double>(notes.size())));
}

double salienceAt(const SongAnalysis& analysis, double ms) {
    const auto onset =
        std::ranges::lower_bound(analysis.onsets, ms + analysis.leadMs - kSameRowMs, {}, &Onset::ms);
    return onset != analysis.onsets.end() && onset->ms <= ms + analysis.leadMs + kSameRowMs ? onset->salience
                                                                                            : 0;
}

// Holds the times that each lane is in use, by their starts.
class LaneUse {
public:
    explicit LaneUse(const EditNotes& notes) {
        for (const EditNote& note : notes) add(note);
    }

    void add(const EditNote& note) { lanes_[note.lane][note.start] = note.end; }
    void remove(const EditNote& note) { lanes_[note.lane].erase(note.start); }
    // Returns how far the note would be from the nearest in its lane. It is not above 0 if they would touch.
    double roomFor(const EditNote& note) const {
        const std::map<Millis, Millis>& lane = lanes_[note.lane];
        const auto next = lane.lower_bound(note.start);
        return std::min(next == lane.end() ? HUGE_VAL : next->first - note.end,
                        next == lane.begin() ? HUGE_VAL : note.start - std::prev(next)->second);
    }

private:
    PerLane<std::map<Millis, Millis>> lanes_;
};

}  // namespace

EditNotes filledNotes(const EditNotes& notes, const Hearing& hearing, const FillRequest& request) {
    std::vector<OsuDraft::Key> keys;
    for (const EditNote& note : notes) keys.push_back({note.start, note.end, note.lane});
    EditNotes filled;
    for (const OsuDraft::Key& key : fillSpan(hearing.analysis, keys, request))
        filled.push_back({key.start, key.lane, key.end});
    return filled;
}

int makeEasier(EditSession& session, const Hearing& hearing) {
    const EditNotes selected = session.selected();
    std::vector<std::pair<double, EditNote>> byWorth;
    for (std::size_t first = 0, end = 0; first < selected.size(); first = end) {
        while (end < selected.size() && selected[end].start - selected[first].start <= kOnGridMs) ++end;
        double worth = salienceAt(hearing.analysis, selected[first].start);
        // Chords lose their lanes by turns.
        for (std::size_t i = 0; i < end - first; ++i, worth *= kChordNoteWorth)
            byWorth.emplace_back(worth, selected[first + (i + first / 2) % (end - first)]);
    }
    std::ranges::sort(byWorth);
    EditNotes kept;
    for (std::size_t i = countToChange(selected); i < byWorth.size(); ++i) kept.push_back(byWorth[i].second);
    const int taken = static_cast<int>(selected.size() - kept.size());
    return session.replaceAndSelect(selected, std::move(kept), session.span()) ? taken : 0;
}

int makeHarder(EditSession& session, const Hearing& hearing) {
    constexpr double kClosestRowsMs = 55;
    constexpr double kClosestInLaneMs = 110;
    constexpr std::size_t kLargestChord = 3;
    if (!session.span()) return 0;
    const TimeSpan span = *session.span();
    const auto around = [&](double ms, double by) {
        return session.notesIn({roundToInt(ms - by), roundToInt(ms + by)});
    };
    std::vector<std::pair<double, Millis>> byWorth;
    for (const Onset& onset : hearing.analysis.onsets) {
        const double ms = onset.ms - hearing.analysis.leadMs;
        if (ms < span.from || ms > span.to) continue;
        const EditNotes row = around(ms, kSameRowMs);
        if (row.size() >= kLargestChord || (row.empty() && !around(ms, kClosestRowsMs).empty())) continue;
        byWorth.emplace_back(-onset.salience * std::pow(kChordNoteWorth, row.size()),
                             row.empty() ? roundToInt(session.grid().exact(ms)) : row.front().start);
    }
    std::ranges::sort(byWorth);
    LaneUse use(session.notes());
    EditNotes notes = session.selected();
    const std::size_t wanted = std::max<std::size_t>(countToChange(notes), 2);
    std::set<Millis> added;
    for (const auto& entry : byWorth) {
        const Millis time = entry.second;
        const auto rival = added.lower_bound(time - roundToInt(kClosestRowsMs));
        if (added.size() == wanted || (rival != added.end() && *rival < time + kClosestRowsMs)) continue;
        const int lane =
            std::ranges::max({0, 3, 1, 2}, {}, [&](int each) { return use.roomFor({time, each}); });
        if (use.roomFor({time, lane}) < kClosestInLaneMs) continue;
        use.add(notes.emplace_back(EditNote{time, lane}));
        added.insert(time);
    }
    return session.replaceAndSelect(session.selected(), std::move(notes), span)
               ? static_cast<int>(added.size())
               : 0;
}

int snapToSounds(EditSession& session, const Hearing& hearing) {
    constexpr double kFurthestMs = 150;
    const BeatGrid& grid = session.grid();
    const auto placeOf = [&](double sound) {
        for (const int snap : {1, 2, 4, 3, 6, 8}) {
            if (std::abs(grid.nearest(sound, snap) - sound) <= kSameRowMs) return grid.nearest(sound, snap);
        }
        return sound;
    };
    LaneUse use(session.notes());
    EditNotes notes = session.selected();
    int moved = 0;
    for (EditNote& note : notes) {
        const auto first =
            std::ranges::lower_bound(hearing.sounds, note.start - kFurthestMs, {}, &HeardSound::ms);
        const auto last =
            std::ranges::lower_bound(hearing.sounds, note.start + kFurthestMs, {}, &HeardSound::ms);
        const auto distance = [&](const HeardSound& sound) { return std::abs(sound.ms - note.start); };
        if (first == last) continue;
        const double sound = std::ranges::min_element(first, last, {}, distance)->ms;
        const Millis start = roundToInt(placeOf(sound));
        const int snap = grid.snapOf(note.start);
        const bool isRight = snap != 0 && snap <= 8 && std::abs(sound - note.start) <= kSameRowMs;
        if (isRight || std::abs(start - note.start) <= kOnGridMs) continue;
        const bool holds = note.end > note.start && note.end > start + kSameRowMs;
        const EditNote snapped{start, note.lane, holds ? note.end : start, note.source};
        use.remove(note);
        if (use.roomFor(snapped) > kSameRowMs) {
            note = snapped;
            ++moved;
        }
        use.add(note);
    }
    return moved > 0 && session.replaceAndSelect(session.selected(), std::move(notes), std::nullopt) ? moved
                                                                                                     : 0;
}

void copyToRepeats(EditSession& session, std::span<const MusicRepeat> repeats) {
    if (!session.span()) return;
    const TimeSpan span = *session.span();
    const EditNotes model = session.notesIn(span);
    EditNotes gone;
    EditNotes added;
    for (const MusicRepeat& repeat : repeats) {
        const auto carried = [&](Millis time) {
            return roundToInt(session.grid().exact(time) + repeat.shiftMs);
        };
        const Millis shift = roundToInt(repeat.shiftMs);
        for (const EditNote& note : session.notesIn({span.from + shift, span.to + shift}))
            gone.push_back(note);
        for (const EditNote& note : model)
            added.push_back({carried(note.start), note.lane, carried(note.end), note.source});
    }
    std::ranges::sort(gone);
    session.replace(gone, std::move(added));
    session.select(span);
}

}  // namespace koolkey
