#include "chart/malody/malody.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "chart/chart_builder.h"
#include "chart/set_sounds.h"
#include "chart/sound_length.h"
#include "chart/velocities.h"
#include "mc_map.h"

namespace koolkey {
namespace {

constexpr int kMcKeyMode = 0;

Message otherMcModeMessage(int mode) {
    constexpr std::pair<int, const char*> kNames[] = {{3, "Catch"}, {4, "Pad"},   {5, "Taiko"},
                                                      {6, "Ring"},  {7, "Slide"}, {8, "Live"}};
    for (const auto& [number, name] : kNames) {
        if (number == mode) return msg("malody.other_mode", name, mode);
    }
    return msg("malody.unknown_mode", mode);
}

// The result is empty if the chart can be played.
std::vector<FileChart> refuseOtherMcMode(const McMap& map) {
    if (!map.mode && !map.columns) return refuseFile(Refusal::NotAMap, msg("malody.no_mode"));
    if (map.mode.value_or(kMcKeyMode) != kMcKeyMode) {
        return refuseFile(Refusal::OtherMode, otherMcModeMessage(*map.mode));
    }
    if (!map.columns) return refuseFile(Refusal::NotAMap, msg("malody.no_key_count"));
    if (map.columns != kLaneCount)
        return refuseFile(Refusal::OtherKeyCount, otherKeyCountMessage(*map.columns));
    if (map.notes.empty()) return refuseFile(Refusal::NoNotes, msg("map.no_notes"));
    if (map.bpms.empty()) return refuseFile(Refusal::NotAMap, msg("malody.no_bpm"));
    return {};
}

class McClock {
public:
    // The tempos and delays are in order, and there is at least one tempo. Time 0 is `offsetMs` after
    // `musicBeat`. A delay on the first tempo moves the music as much as the notes, so it changes nothing.
    McClock(const std::vector<McChange>& bpms, std::span<const McDelay> delays, double musicBeat,
            double offsetMs)
        : bpms_(bpms) {
        for (std::size_t i = 0; i < bpms.size(); ++i) {
            double time = i == 0 ? bpms[0].beat * 60'000 / bpms[0].value : timeIn(i - 1, bpms[i].beat);
            for (; !delays.empty() && delays.front().beat <= bpms[i].beat; delays = delays.subspan(1))
                time += delays.front().ms;
            times_.push_back(time);
        }
        const double zero = timeAt(musicBeat) + offsetMs;
        for (double& time : times_) time -= zero;
    }

    double timeAt(double beat) const { return timeIn(tempoAt(beat), beat); }
    double bpmAt(double beat) const { return bpms_[tempoAt(beat)].value; }

    std::vector<TimedValue> inTime(const std::vector<McChange>& changes) const {
        std::vector<TimedValue> points;
        points.reserve(changes.size());
        for (const McChange& change : changes) points.push_back({timeAt(change.beat), change.value});
        std::ranges::stable_sort(points, {}, &TimedValue::time);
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

std::string_view soundOf(const McMap& map, const McNote& note) {
    return note.sound < 0 ? std::string_view() : map.sounds[static_cast<std::size_t>(note.sound)];
}

// Sets `name` to the music's file, and returns its entry if it has one. Unless meta.song.file names an entry,
// the longest sound is taken, and of equals the earliest.
const McNote* chooseMcMusic(const McMap& map, const std::function<Folder()>& set, std::string& name,
                            LineLog& log) {
    constexpr std::size_t kMostSoundsMeasured = 32;
    const std::string inMeta = name;
    std::vector<const McNote*> entries;
    for (const McNote& note : map.notes) {
        if (note.playsByItself ||
            (!note.column && !inMeta.empty() && equalsIgnoringCase(soundOf(map, note), inMeta)))
            entries.push_back(&note);
    }
    if (entries.empty()) return nullptr;
    std::ranges::stable_sort(entries, {}, &McNote::beat);
    for (const McNote* entry : entries) {
        if (!inMeta.empty() && equalsIgnoringCase(soundOf(map, *entry), inMeta)) return entry;
    }
    const McNote* music = entries.front();
    name = soundOf(map, *music);
    if (entries.size() == 1 && inMeta.empty()) return music;

    const Folder folder = set();
    std::set<std::string_view> measured;
    const auto lengthOf = [&](std::string_view sound) {
        const Folder::File* file = findSoundFile(folder, std::string(sound));
        return file ? declaredSoundMs(*file).value_or(0) : 0;
    };
    double longest = -1;
    for (const McNote* entry : entries) {
        if (measured.size() == kMostSoundsMeasured || !measured.insert(soundOf(map, *entry)).second) continue;
        if (const double length = lengthOf(soundOf(map, *entry)); length > longest) {
            longest = length;
            music = entry;
        }
    }
    name = soundOf(map, *music);
    // An entry keeps its place and its offset unless its sound is there, and is the shorter.
    const bool metaWins = lengthOf(inMeta) > longest || name.empty();
    if (metaWins || measured.size() > 1) log.warn(music->line, "malody.several_musics");
    if (metaWins) name = inMeta;
    return metaWins && longest > 0 ? nullptr : music;
}

// Malody is closed, and the programs that read its charts disagree on these.
void warnOfUnsureMcRules(const McMap& map, const McNote* music, LineLog& log) {
    if (music && music->beat != 0) log.warn(music->line, "malody.late_music");
    for (const McDelay& delay : map.delays) {
        if (delay.beat > map.bpms.front().beat) {
            log.warn(delay.line, "malody.delay");
        } else if (!music || std::abs(delay.ms) != std::abs(music->offsetMs)) {
            log.warn(delay.line, "malody.first_delay");
        }
    }
    if (map.unreadEffect) log.warn(map.unreadEffect, "malody.effects");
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
            log.warn(note.line, "malody.bad_column");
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
    double time = clock.timeAt(beats.front());
    for (const double beat : beats) {
        for (; !meters.empty() && meters.front().beat <= beat; meters = meters.subspan(1))
            meter = meters.front();
        time = std::max(time, clock.timeAt(beat));  // A negative delay steps back.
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

std::vector<FileChart> readMcFile(ChartSource& file) {
    LineLog& log = file.log;
    JsonCursor json(file.text, log);
    if (json.peek() != '{') return refuseFile(Refusal::NotAMap, msg("malody.not_json"));
    McMap map = readMcMap(json, log);
    if (json.fault()) return refuseFile(json.fault()->why, json.fault()->message);
    if (std::vector<FileChart> refused = refuseOtherMcMode(map); !refused.empty()) return refused;

    ChartBuilder builder(log);
    ChartInfo& info = builder.info() = std::move(map.info);
    if (info.title.empty()) info.title = info.titleUnicode;
    if (info.artist.empty()) info.artist = info.artistUnicode;
    const McNote* music = chooseMcMusic(map, file.set, info.audioFile, log);
    std::ranges::stable_sort(map.bpms, {}, &McChange::beat);
    std::ranges::stable_sort(map.delays, {}, &McDelay::beat);
    warnOfUnsureMcRules(map, music, log);
    const McClock clock(map.bpms, map.delays, music ? music->beat : 0, music ? music->offsetMs : 0);
    addMcNotes(map, music, clock, builder, log);
    addMcTiming(map, clock, builder.tempos(), builder.lastEnd());
    return finishOnlyChart(builder, log);
}

}  // namespace koolkey
