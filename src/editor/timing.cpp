#include "editor/timing.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/geometry.h"
#include "base/text.h"
#include "chart/limits.h"
#include "editor/details.h"

namespace koolkey {
namespace {

// It gives the new time for an old one, and never changes their order.
using TimeWarp = std::function<double(double)>;

// A line between its commas, with every space kept.
class LineFields {
public:
    explicit LineFields(std::string_view line) : fields_(1) {
        for (const char each : line) each == ',' ? fields_.emplace_back() : fields_.back() += each;
    }

    std::size_t size() const { return fields_.size(); }
    std::string_view word(std::size_t index) const {
        if (index >= size()) return {};
        return trim(std::string_view(fields_[index]).substr(0, fields_[index].find("//")));
    }
    std::optional<double> number(std::size_t index) const { return parseNumber(word(index)); }
    void set(std::size_t index, double value, int decimals = 0) {
        std::string text = formatFixed(value, decimals);
        if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) text.pop_back();
        fields_.at(index) = text;
    }
    // Gives a timing point all its eight fields.
    LineFields& whole() {
        constexpr std::array kUsual{"0", "1000", "4", "0", "0", "100", "1", "0"};
        while (size() < kUsual.size()) fields_.emplace_back(kUsual[size()]);
        return *this;
    }
    bool isRed() const { return number(6).value_or(1) == 1; }
    std::string text() const {
        std::string line = fields_.front();
        for (std::size_t i = 1; i < size(); ++i) line += ',' + fields_[i];
        return line;
    }

private:
    std::vector<std::string> fields_;
};

// Returns the fields of an event that hold times. A command within a loop or a trigger counts from its start.
std::vector<std::size_t> timeFieldsOf(const OsuLine& line, const LineFields& fields) {
    const std::size_t depth = line.text.find_first_not_of(" _");
    if (depth == 1) return line.text[1] == 'L' ? std::vector<std::size_t>{1} : std::vector<std::size_t>{2, 3};
    const auto is = [&](std::string_view number, std::string_view word) {
        return depth == 0 && (fields.word(0) == number || equalsIgnoringCase(fields.word(0), word));
    };
    if (is("2", "Break")) return {1, 2};
    if (is("1", "Video") || is("3", "Colour") || is("5", "Sample")) return {1};
    return {};
}

void warpLine(OsuLine& line, const TimeWarp& warp, Millis shift) {
    const std::optional<std::size_t> preview = valueStartIn(line, OsuPart::General, "PreviewTime");
    const std::optional<std::size_t> list =
        preview ? preview : valueStartIn(line, OsuPart::Editor, "Bookmarks");
    if (!list && line.part != OsuPart::Events && line.part != OsuPart::TimingPoints) return;
    LineFields fields(std::string_view(line.text).substr(list.value_or(0)));
    const auto move = [&](std::size_t index, int decimals) {
        const std::optional<double> time = fields.number(index);
        if (!time || (preview && *time < 0)) return;
        const double moved = warp(*time + shift) - shift;
        if (std::abs(moved - *time) > 1e-6)
            fields.set(index, preview ? std::max(moved, 0.0) : moved, decimals);
    };
    if (line.part == OsuPart::TimingPoints) move(0, 3);
    for (std::size_t index = 0; list && index < fields.size(); ++index) move(index, 0);
    if (line.part == OsuPart::Events) {
        for (const std::size_t index : timeFieldsOf(line, fields)) move(index, 0);
    }
    line.text = line.text.substr(0, list.value_or(0)) + fields.text();
}

std::optional<double> timeOfPoint(const OsuLine& line, const OsuText& text) {
    if (line.part != OsuPart::TimingPoints) return std::nullopt;
    const LineFields fields(line.text);
    return fields.number(0) && fields.number(1) ? std::optional(*fields.number(0) + text.info().osuShift)
                                                : std::nullopt;
}

bool pointsAreInOrder(const OsuLines& lines, const OsuText& text) {
    std::vector<double> times;
    for (const OsuLine& line : lines) {
        if (const std::optional<double> time = timeOfPoint(line, text)) times.push_back(*time);
    }
    return std::ranges::is_sorted(times);
}

// `lines` are the text's, perhaps with another beat length. `stretches` is false for a shift by whole
// milliseconds.
bool retime(OsuText& text, OsuLines lines, const TimeWarp& warp, bool stretches) {
    const BeatGrid& grid = text.grid();
    const auto moved = [&](Millis time) {
        const double from = stretches ? grid.exact(time) : time;
        const double to = std::clamp(warp(from), kEarliestMapTime - 1, kLatestMapTime + 1);
        return std::abs(to - from) < 1e-6 ? time : roundToInt(to);
    };
    EditNotes notes;
    PerLane<std::optional<std::pair<Millis, Millis>>> lastEnds;
    for (const EditNote& old : text.notes) {
        const EditNote& note =
            notes.emplace_back(EditNote{moved(old.start), old.lane, moved(old.end), old.source});
        const auto last = std::exchange(lastEnds[old.lane], std::pair(old.end, note.end));
        const bool collides =
            last && (last->first < old.start ? last->second >= note.start
                                             : last->first == old.start && last->second > note.start);
        if (collides || note.start < kEarliestMapTime || note.end > kLatestMapTime ||
            (old.end > old.start && note.end <= note.start))
            return false;
    }
    std::ranges::sort(notes);
    // A point that is on a note stays on it, whichever way each is rounded.
    const TimeWarp ofPoints = [&](double time) {
        const bool onNote = stretches && std::ranges::binary_search(text.notes, time, {}, &EditNote::start);
        return onNote && !std::ranges::binary_search(grid.tempos(), time, {}, &TempoPoint::time)
                   ? moved(static_cast<Millis>(time))
                   : warp(time);
    };
    for (OsuLine& line : lines) warpLine(line, ofPoints, text.info().osuShift);
    // osu! needs them in order.
    if (!pointsAreInOrder(lines, text) && pointsAreInOrder(text.lines(), text)) return false;
    text.notes = std::move(notes);
    text.setLines(std::move(lines));
    return true;
}

// A map that has no line for its tempo gets one.
OsuLines::iterator lineOfTempo(OsuLines& lines, const OsuText& text, std::size_t section) {
    const TempoPoint& tempo = text.grid().tempos()[section];
    const auto found = std::ranges::find_if(lines, [&](const OsuLine& line) {
        const std::optional<double> time = timeOfPoint(line, text);
        return time && std::abs(*time - tempo.time) < 1e-6 && LineFields(line.text).isRed();
    });
    if (found != lines.end()) return found;
    LineFields fields("0");
    fields.whole().set(0, tempo.time - text.info().osuShift, 3);
    fields.set(1, tempo.beatMs, 12);
    const auto end = endOfPart(lines, OsuPart::TimingPoints);
    return lines.insert(end, {fields.text(), OsuPart::TimingPoints});
}

// Gives the section another beat length, and has it start at `start`.
TimeWarp stretchOf(const BeatGrid& grid, std::size_t section, double beatMs, double start) {
    const TempoPoint tempo = grid.tempos()[section];
    const double end = section + 1 < grid.tempos().size() ? grid.tempos()[section + 1].time : HUGE_VAL;
    return [=](double time) {
        if (section > 0 && time < tempo.time - 1e-6) return time;
        return start + (std::min(time, end) - tempo.time) * beatMs / tempo.beatMs + std::max(time - end, 0.0);
    };
}

}  // namespace

bool setBpm(OsuText& text, std::size_t section, double bpm) {
    const bool valid = bpm >= kLeastEditedBpm && bpm <= kMostEditedBpm;
    if (!valid) return false;
    const TempoPoint tempo = text.grid().tempos()[section];
    const double beatMs = 60'000 / bpm;
    if (std::abs(beatMs - tempo.beatMs) < 1e-7) return true;
    OsuLines lines = text.lines();
    OsuLine& line = *lineOfTempo(lines, text, section);
    LineFields fields(line.text);
    fields.set(1, beatMs, 12);
    line.text = fields.text();
    return retime(text, std::move(lines), stretchOf(text.grid(), section, beatMs, tempo.time), true);
}

void setMeter(OsuText& text, std::size_t section, int beats) {
    OsuLines lines = text.lines();
    OsuLine& line = *lineOfTempo(lines, text, section);
    LineFields fields(line.text);
    fields.whole().set(2, std::clamp(beats, 1, 16));
    line.text = fields.text();
    text.setLines(std::move(lines));
}

bool shiftFrom(OsuText& text, std::size_t section, Millis by) {
    const std::vector<TempoPoint>& tempos = text.grid().tempos();
    const double from = section > 0 ? tempos[section].time - kOnGridMs : -HUGE_VAL;
    if (section > 0 && from + std::min(by, 0) <= tempos[section - 1].time) return false;
    OsuLines lines = text.lines();
    lineOfTempo(lines, text, section);
    return retime(text, std::move(lines), [=](double time) { return time < from ? time : time + by; }, false);
}

bool addTempoPoint(OsuText& text, double time) {
    const std::size_t section = text.grid().sectionAt(time);
    if (std::abs(text.grid().tempos()[section].time - time) <= kOnGridMs) return false;
    OsuLines lines = text.lines();
    auto inForce = lineOfTempo(lines, text, section);
    LineFields red(inForce->text);
    const bool comesFirst = time < text.grid().tempos().front().time;
    for (auto line = inForce; line != lines.end(); ++line) {
        if (timeOfPoint(*line, text).value_or(HUGE_VAL) <= time) inForce = line;
    }
    LineFields green(inForce->text);
    green.whole().set(0, time - text.info().osuShift, 3);
    LineFields point = green;
    point.set(1, *red.number(1), 12);
    point.set(2, red.number(2).value_or(4));
    point.set(6, 1);
    OsuLines added{{point.text(), OsuPart::TimingPoints}};
    // A tempo point sets the scroll speed back to 1.
    if (!green.isRed()) added.push_back({green.text(), OsuPart::TimingPoints});
    lines.insert(comesFirst ? inForce : inForce + 1, added.begin(), added.end());
    text.setLines(std::move(lines));
    return true;
}

bool removeTempoPoint(OsuText& text, std::size_t section) {
    if (section == 0) return false;
    const TempoPoint before = text.grid().tempos()[section - 1];
    const double time = text.grid().tempos()[section].time;
    OsuLines lines = text.lines();
    const auto line = lineOfTempo(lines, text, section);
    LineFields fields(line->text);
    LineFields earlier((line - 1)->text);
    const auto differs = [&](std::size_t index) {
        return fields.whole().word(index) != earlier.whole().word(index);
    };
    const bool overridden = line + 1 != lines.end() && timeOfPoint(line[1], text) == timeOfPoint(*line, text);
    // What it did to the sounds and the scroll speed stays.
    if (!overridden && std::ranges::any_of(std::array<std::size_t, 5>{3, 4, 5, 6, 7}, differs)) {
        fields.set(1, -100);
        fields.set(6, 0);
        line->text = fields.text();
    } else {
        lines.erase(line);
    }
    const BeatGrid goingOn({before});
    // A point that only mends the offset must not throw the rest of the map a beat late.
    constexpr int kSnap = 4;
    const auto startAt = [&](double start) {
        return retime(text, lines, stretchOf(text.grid(), section, before.beatMs, start), true);
    };
    const double nearest = goingOn.snapOf(time) != 0 ? goingOn.exact(time) : goingOn.nearest(time, kSnap);
    return startAt(nearest) || startAt(goingOn.step(time, 1, kSnap));
}

void TempoTaps::tap(double ms) {
    constexpr double kPauseMs = 2000;
    if (!taps_.empty() && (ms <= taps_.back() || ms - taps_.back() > kPauseMs)) taps_.clear();
    taps_.push_back(ms);
}

// A line through all the taps is steadier than the first and the last alone.
std::optional<double> TempoTaps::bpm() const {
    if (taps_.size() < 4) return std::nullopt;
    double rise = 0;
    double run = 0;
    for (std::size_t i = 0; i < taps_.size(); ++i) {
        const double fromMiddle = static_cast<double>(i) - static_cast<double>(taps_.size() - 1) / 2;
        rise += fromMiddle * (taps_[i] - taps_.front());
        run += fromMiddle * fromMiddle;
    }
    return 60'000 * run / rise;
}

}  // namespace koolkey
