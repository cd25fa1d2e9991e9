#include "chart/stepmania/stepmania.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "chart/chart_builder.h"
#include "chart/reading.h"
#include "sm_clock.h"
#include "sm_info.h"
#include "sm_notes.h"

namespace koolkey {
namespace {

constexpr double kFirstSplitTimingVersion = 0.7;

std::uint8_t divisionOfRow(int row) {
    const int division = kSmRowsInBeat / std::gcd(row % kSmRowsInBeat, kSmRowsInBeat);
    return static_cast<std::uint8_t>(division <= 16 ? division : 0);
}

// Scores depend on this: see docs/reference/formats.md.
Hash startOfSmKey(const Simfile& file, const SmChartTags& chart, const SmTiming& timing) {
    const std::string_view music =
        (chart.music.empty() ? file.music : chart.music).substr(0, kLongestFileName);
    std::string names =
        std::string(music.substr(0, music.rfind('.'))) + '\n' + std::string(chart.difficulty) + '\n';
    for (char& letter : names) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return Hash().add("StepMania\n").add(names).add(timing.written.value());
}

std::vector<FileChart> refuseSimfileWithoutCharts(const Simfile& file, const LineLog& log) {
    if (!file.otherStyles.empty()) {
        std::string styles;
        for (const std::string_view style : file.otherStyles)
            styles += (styles.empty() ? "" : ", ") + oneLine(style, 40);
        return refuseFile(Refusal::OtherMode, msg("stepmania.other_styles", styles));
    }
    if (file.brokenChart) {
        return refuseFile(Refusal::NotAMap, msg(file.kind == SimfileKind::Sm ? "stepmania.broken_sm_chart"
                                                                             : "stepmania.broken_ssc_chart",
                                                log.lineNumber(file.brokenChart)));
    }
    if (file.hasKnownTag) return refuseFile(Refusal::NoNotes, msg("stepmania.no_charts"));
    return refuseFile(Refusal::NotAMap, msg("stepmania.not_a_song"));
}

class SimfileCharts {
public:
    SimfileCharts(const Simfile& file, LineLog& log)
        : file_(file),
          log_(log),
          old_(!file.version.empty() && smNumber(file.version, log) < kFirstSplitTimingVersion),
          info_(describeSimfile(file, log)),
          timing_(readSmTiming(file.timing, file.kind, old_, 0, log)) {
        log.appendTo(warnings_);
        for (const std::string_view name : split(file.keySounds, ','))
            keySounds_.push_back(oneLine(name, kLongestFileName));
        for (const std::string_view name : {file.banner, file.cdTitle, file.jacket}) {
            if (!name.empty()) otherPictures_.push_back(oneLine(name, kLongestFileName));
        }
    }

    // Fails past one of the file's limits.
    Result<FileChart> read(const SmChartTags& tags, const std::string& name) {
        const std::optional<SmTiming> own = ownTiming(tags);
        const SmTiming& timing = own ? *own : timing_;
        timingEntries_ += timing.entryCount();
        if (timingEntries_ > kMostSimfileTimingEntries) {
            return Error{pastLimit("stepmania.too_much_timing", kMostSimfileTimingEntries)};
        }
        Hash key = startOfSmKey(file_, tags, timing);
        if (const Status notes = readSmNotes(tags.notes, objectsLeft_, objects_, key, log_); !notes)
            return notes.error();
        objectsLeft_ -= objects_.size();

        FileChart built = build(SmClock(timing), tags);
        Result<Chart>& chart = built.chart;
        Warnings warnings = warnings_;
        if (timing.lists[kSmBpms].empty()) warnings.push_back(msg("stepmania.no_bpm"));
        log_.appendTo(warnings);
        if (!chart) return built;
        chart->info.version = name;
        chart->warnings = std::move(warnings);
        return FileChart{std::move(chart), built.why, {key.value()}, otherPictures_, authorOfSmChart(tags)};
    }

private:
    // With any entry of its own, a chart inherits nothing but the offset.
    std::optional<SmTiming> ownTiming(const SmChartTags& tags) {
        if (old_ || file_.kind == SimfileKind::Sm) return std::nullopt;
        SmTiming own = readSmTiming(tags.timing, file_.kind, false, timing_.offsetSeconds, log_);
        if (own.entryCount() == 0) return std::nullopt;
        return own;
    }

    std::string_view keySoundOf(const SmObject& object) {
        if (object.keySound < 0) return {};
        if (object.keySound < std::ssize(keySounds_))
            return keySounds_[static_cast<std::size_t>(object.keySound)];
        log_.warn(object.line, "stepmania.unlisted_sound");
        return {};
    }

    FileChart build(const SmClock& clock, const SmChartTags& tags) {
        using Kind = SmObject::Kind;
        ChartBuilder builder(log_);
        builder.info() = info_;
        describeSmChart(tags, builder.info());
        builder.reserve(objects_.size());
        const std::uint32_t plainHit = builder.sounds().plainHit();
        // A note's row tells its place in the beat even where its time cannot, as at a very high BPM.
        std::vector<std::uint8_t> divisions;
        divisions.reserve(objects_.size());
        for (const SmObject& object : objects_) {
            const SmClock::Moment head = clock.at(object.row);
            if (!head.judged) continue;
            const std::string_view sound = keySoundOf(object);
            if (object.kind == Kind::Tap || object.kind == Kind::Hold) {
                const auto end =
                    object.kind == Kind::Hold ? std::optional(clock.at(object.endRow).time) : std::nullopt;
                const std::uint32_t hit = sound.empty() ? plainHit : builder.sounds().plainHit(sound);
                if (builder.addNote(object.lane, head.time, end, hit, object.line)) {
                    divisions.push_back(divisionOfRow(object.row));
                }
            } else if (object.kind == Kind::Mine) {
                builder.addMine(object.lane, head.time, object.line);
            } else if (object.kind == Kind::Sound && !sound.empty()) {
                builder.sounds().addSample(head.time, sound, 100, object.line, log_);
            } else if (object.kind == Kind::OpenHead) {
                log_.warn(object.line, "stepmania.endless_hold");
            }
        }
        clock.describe(builder.tempos(), builder.lastEnd());
        builder.tempos().setDivisions(std::move(divisions));
        return builder.finish();
    }

    const Simfile& file_;
    LineLog& log_;
    bool old_;
    ChartInfo info_;
    SmTiming timing_;
    Warnings warnings_;
    std::vector<std::string> keySounds_;
    std::vector<std::string> otherPictures_;
    std::size_t timingEntries_ = 0;
    std::size_t objectsLeft_ = kMostSimfileObjects;
    std::vector<SmObject> objects_;
};

std::vector<FileChart> readSimfile(ChartSource& source, SimfileKind kind) {
    LineLog& log = source.log;
    const Simfile file = splitSimfile(source.text, kind, log);
    if (file.charts.empty()) return refuseSimfileWithoutCharts(file, log);
    if (file.charts.size() > kMostSimfileCharts) {
        return refuseFile(Refusal::TooLarge, pastLimit("stepmania.too_many_charts", kMostSimfileCharts));
    }
    if (static_cast<std::size_t>(std::ranges::count(file.keySounds, ',')) >= kMostSimfileKeySounds) {
        return refuseFile(Refusal::TooLarge, pastLimit("stepmania.too_many_sounds", kMostSimfileKeySounds));
    }
    SimfileCharts reader(file, log);
    const std::vector<std::string> names = nameSmCharts(file);
    std::vector<FileChart> charts;
    charts.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        Result<FileChart> chart = reader.read(file.charts[i], names[i]);
        if (!chart) return refuseFile(Refusal::TooLarge, chart.error().message);
        charts.push_back(std::move(*chart));
    }
    return charts;
}

}  // namespace

std::vector<FileChart> readSmFile(ChartSource& file) {
    return readSimfile(file, SimfileKind::Sm);
}

std::vector<FileChart> readSscFile(ChartSource& file) {
    return readSimfile(file, SimfileKind::Ssc);
}

}  // namespace koolkey
