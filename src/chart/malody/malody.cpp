#include "chart/malody/malody.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "chart/chart_builder.h"
#include "chart/velocities.h"
#include "mc_map.h"

namespace koolkey {
namespace {

constexpr int kMcKeyMode = 0;

std::string describeMcMode(int mode) {
    constexpr std::pair<int, const char*> kNames[] = {{3, "Catch"}, {4, "Pad"},   {5, "Taiko"},
                                                      {6, "Ring"},  {7, "Slide"}, {8, "Live"}};
    for (const auto& [number, name] : kNames) {
        if (number == mode) return std::string(name) + " mode (" + std::to_string(mode) + ')';
    }
    return "mode " + std::to_string(mode);
}

// The result is empty if the chart can be played.
std::vector<FileChart> refuseOtherMcMode(const McMap& map) {
    if (!map.mode && !map.columns)
        return refuseFile(Refusal::NotAMap, "The file is not a Malody chart: it gives no meta.mode.");
    if (map.mode.value_or(kMcKeyMode) != kMcKeyMode) {
        return refuseFile(Refusal::OtherMode, "This is a chart for Malody's " + describeMcMode(*map.mode) +
                                                  "; Koolkey plays Key mode charts.");
    }
    if (!map.columns)
        return refuseFile(Refusal::NotAMap, "The chart gives no key count in meta.mode_ext.column.");
    if (map.columns != kLaneCount)
        return refuseFile(Refusal::OtherKeyCount, otherKeyCountMessage(*map.columns));
    if (map.notes.empty()) return refuseFile(Refusal::NoNotes, "The map has no notes.");
    if (map.bpms.empty()) return refuseFile(Refusal::NotAMap, "The chart gives no BPM in its list \"time\".");
    return {};
}

class McClock {
public:
    // The tempos are in order, and there is at least one.
    McClock(const std::vector<McChange>& bpms, double offsetMs) : bpms_(bpms) {
        times_.push_back(bpms.front().beat * 60'000 / bpms.front().value - offsetMs);
        for (std::size_t i = 1; i < bpms.size(); ++i) times_.push_back(timeIn(i - 1, bpms[i].beat));
    }

    double timeAt(double beat) const { return timeIn(tempoAt(beat), beat); }
    double bpmAt(double beat) const { return bpms_[tempoAt(beat)].value; }

    std::vector<TimedValue> inTime(const std::vector<McChange>& changes) const {
        std::vector<TimedValue> points;
        points.reserve(changes.size());
        for (const McChange& change : changes) points.push_back({timeAt(change.beat), change.value});
        sortByTime(points);
        return points;
    }

private:
    std::size_t tempoAt(double beat) const {
        const auto second = bpms_.begin() + 1;
        return static_cast<std::size_t>(
            std::ranges::upper_bound(second, bpms_.end(), beat, {}, &McChange::beat) - second);
    }
    double timeIn(std::size_t tempo, double beat) const {
        return times_[tempo] + (beat - bpms_[tempo].beat) * 60'000 / bpms_[tempo].value;
    }

    const std::vector<McChange>& bpms_;
    std::vector<double> times_;
};

// The music is the earliest sound that plays by itself. On a tie, the last in the file wins.
const McNote* musicOf(const McMap& map) {
    const McNote* music = nullptr;
    for (const McNote& note : map.notes) {
        if (note.playsByItself && (!music || note.beat <= music->beat)) music = &note;
    }
    return music;
}

std::string_view soundOf(const McMap& map, const McNote& note) {
    return note.sound < 0 ? std::string_view() : map.sounds[static_cast<std::size_t>(note.sound)];
}

void addMcNotes(const McMap& map, const McNote* music, const McClock& clock, ChartBuilder& builder,
                LineLog& log) {
    builder.reserve(map.notes.size());
    const std::uint32_t plainHit = builder.sounds().plainHit();
    for (const McNote& note : map.notes) {
        if (&note == music || builder.full()) continue;
        const std::string_view sound = soundOf(map, note);
        const double start = clock.timeAt(note.beat);
        if (note.playsByItself || (!note.column && !sound.empty())) {
            if (!sound.empty())
                builder.sounds().addSample(start + note.offsetMs, sound, note.volume, note.line, log);
        } else if (!note.column || *note.column < 0 || *note.column >= kLaneCount) {
            log.warn(note.line, "a note is dropped, because its column is not 0 to 3.");
        } else {
            const auto end = note.endBeat ? std::optional(clock.timeAt(*note.endBeat)) : std::nullopt;
            const std::uint32_t hit =
                sound.empty() ? plainHit : builder.sounds().plainHit(sound, note.volume);
            builder.addNote(*note.column, start, end, hit, note.line);
        }
    }
}

void addMcTiming(McMap& map, const McClock& clock, TempoMap& tempos, double lastEnd) {
    std::ranges::stable_sort(map.meters, {}, &McChange::beat);
    std::vector<double> beats;
    for (const auto* changes : {&map.bpms, &map.meters}) {
        for (const McChange& change : *changes) beats.push_back(change.beat);
    }
    std::ranges::sort(beats);
    std::span<const McChange> meters = map.meters;
    McChange meter{0, 4};
    for (const double beat : beats) {
        for (; !meters.empty() && meters.front().beat <= beat; meters = meters.subspan(1))
            meter = meters.front();
        const double time = clock.timeAt(beat);
        if (time > lastEnd && beat != beats.front()) break;
        tempos.addTempo(
            {.time = time, .meter = static_cast<int>(meter.value), .beat = beat - std::floor(meter.beat)},
            clock.bpmAt(beat));
    }
    tempos.setScrolling(TempoMap::Scrolling::ByVelocityAlone);
    for (const TimedValue& velocity :
         velocitiesWithTempo(clock.inTime(map.bpms), clock.inTime(map.scrolls), tempos.mainBpm(lastEnd))) {
        tempos.addVelocity(velocity.time, velocity.value);
    }
}

}  // namespace

std::vector<FileChart> readMcFile(std::string_view bytes) {
    Refusal why{};
    const Result<std::string> text = chartText(bytes, &why);
    if (!text) return refuseFile(why, text.error().message);
    LineLog log(*text);
    JsonCursor json(*text, log);
    if (json.peek() != '{')
        return refuseFile(Refusal::NotAMap, "The file is not a Malody chart: it does not start with \"{\".");
    McMap map = readMcMap(json, log);
    if (json.fault()) return refuseFile(json.fault()->why, json.fault()->message);
    if (std::vector<FileChart> refused = refuseOtherMcMode(map); !refused.empty()) return refused;

    ChartBuilder builder(log);
    ChartInfo& info = builder.info() = std::move(map.info);
    if (info.title.empty()) info.title = info.titleUnicode;
    if (info.artist.empty()) info.artist = info.artistUnicode;
    const McNote* music = musicOf(map);
    if (music) info.audioFile = soundOf(map, *music);
    if (music && music->beat != 0)
        log.warn(music->line, "the music is not at beat 0, but is played as if it were.");
    std::ranges::stable_sort(map.bpms, {}, &McChange::beat);
    const McClock clock(map.bpms, music ? music->offsetMs : 0);
    addMcNotes(map, music, clock, builder, log);
    addMcTiming(map, clock, builder.tempos(), builder.lastEnd());
    return finishOnlyChart(builder, log, bytes);
}

}  // namespace koolkey
