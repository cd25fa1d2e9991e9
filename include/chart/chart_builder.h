#pragma once

#include <optional>

#include "chart/formats.h"
#include "chart/sound_table.h"
#include "chart/tempo_map.h"

namespace koolkey {

// Every reader fills one. It keeps the limits, repairs the lanes and lays the chart out, so that a chart
// keeps the same promises whatever its format. Times are in milliseconds, and may come in any order. Each
// `line` points into the log's text; the reader appends the log to the chart's warnings.
class ChartBuilder {
public:
    explicit ChartBuilder(LineLog& log) : log_(log) {}
    ChartBuilder(const ChartBuilder&) = delete;
    ChartBuilder& operator=(const ChartBuilder&) = delete;

    ChartInfo& info() { return chart_.info; }
    TempoMap& tempos() { return tempos_; }
    SoundTable& sounds() { return sounds_; }

    void reserve(std::size_t notes);
    // A note with an end is a hold. Returns whether it was kept, and so took the next Note::order.
    bool addNote(int lane, double start, std::optional<double> end, std::uint32_t hitSound, const char* line);
    void addMine(int lane, double time, const char* line);

    int noteCount() const { return static_cast<int>(lines_.size()); }
    Millis lastEnd() const { return lastEnd_; }
    // Once it is true, the reader should stop and let finish() report the limit.
    bool full() const { return noteCount() + mineCount_ > kMostNotes; }

    // Refuses a chart without notes, or with too many. Call it once.
    FileChart finish(ChartDetail detail = ChartDetail::Whole);

private:
    void repairLane(std::vector<Note>& notes);

    LineLog& log_;
    Chart chart_;
    TempoMap tempos_;
    SoundTable sounds_{chart_};
    std::vector<const char*> lines_;  // Note::order is the index.
    int mineCount_ = 0;
    Millis lastEnd_ = static_cast<Millis>(kEarliestMapTime);
};

}  // namespace koolkey
