#include "chart/quaver/quaver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "chart/chart_builder.h"
#include "qua_map.h"

namespace koolkey {
namespace {

constexpr double kNewestQuaVersion = 1;

// The result is empty if the map can be played.
std::vector<FileChart> refuseOtherQuaMode(const QuaMap& map) {
    if (map.mode.empty()) {
        return refuseFile(Refusal::NotAMap,
                          map.notes.empty() ? msg("quaver.not_a_map") : msg("quaver.no_mode"));
    }
    if (map.version > kNewestQuaVersion) {
        return refuseFile(Refusal::NotAMap, msg("quaver.newer"));
    }
    const std::string_view mode = map.mode;
    const std::int64_t named =
        equalsIgnoringCase(mode.substr(0, 4), "Keys") ? parseInteger(mode.substr(4)).value_or(0) : 0;
    const std::int64_t keys = mode == "1" ? kLaneCount : named;
    if (keys < 1 || keys > 99) {
        return refuseFile(Refusal::OtherMode, msg("quaver.other_mode", oneLine(mode, 40)));
    }
    if (keys != kLaneCount)
        return refuseFile(Refusal::OtherKeyCount, otherKeyCountMessage(static_cast<int>(keys)));
    if (!map.hasScratchKey) return {};
    return refuseFile(Refusal::OtherKeyCount, msg("quaver.scratch_key"));
}

class QuaSounds {
public:
    QuaSounds(const QuaMap& map, SoundTable& table, LineLog& log) : map_(map), table_(table), log_(log) {}

    std::uint32_t hitOf(const QuaNote& note) {
        if (note.keySoundCount > 0) return resolve(note);
        std::optional<std::uint32_t>& known = withoutKeySounds_[note.hitSoundBits];
        if (!known) known = resolve(note);
        return *known;
    }

    void addEffects() {
        for (const QuaSample& effect : map_.effects) {
            const std::string_view file = fileOf(effect);
            if (!file.empty()) table_.addSample(effect.time, file, effect.volume, effect.line, log_);
        }
    }

private:
    std::string_view fileOf(const QuaSample& sample) {
        if (sample.sample >= 1 && sample.sample <= std::ssize(map_.sampleFiles)) {
            return map_.sampleFiles[static_cast<std::size_t>(sample.sample - 1)];
        }
        log_.warn(sample.line, "quaver.unlisted_sound");
        return {};
    }

    // Key sounds take the place of the normal sound, and share the volume of the first.
    std::uint32_t resolve(const QuaNote& note) {
        constexpr std::string_view kNames[] = {"normal-hitnormal", "normal-hitwhistle", "normal-hitfinish",
                                               "normal-hitclap"};
        HitSound hit;
        for (const QuaSample& sample :
             std::span(map_.keySounds).subspan(note.firstKeySound, note.keySoundCount)) {
            const std::string_view file = fileOf(sample);
            if (file.empty() || hit.count == hit.slots.size()) continue;
            if (!hit.keySound) hit.volume = static_cast<std::uint8_t>(sample.volume);
            hit.keySound = true;
            hit.slots[hit.count++] = table_.sound(file, kNames[0]);
        }
        const int bits = note.hitSoundBits == 0 ? 1 : note.hitSoundBits;
        for (std::size_t kind = hit.keySound ? 1 : 0;
             kind < std::size(kNames) && hit.count < hit.slots.size(); ++kind) {
            if ((bits >> kind & 1) != 0) hit.slots[hit.count++] = table_.sound("", kNames[kind]);
        }
        return table_.hit(hit);
    }

    const QuaMap& map_;
    SoundTable& table_;
    LineLog& log_;
    std::array<std::optional<std::uint32_t>, 16> withoutKeySounds_;
};

void addQuaNotes(const QuaMap& map, ChartBuilder& builder, LineLog& log) {
    QuaSounds sounds(map, builder.sounds(), log);
    builder.reserve(map.notes.size());
    bool toldOfGroups = false;
    for (const QuaNote& note : map.notes) {
        if (builder.full()) return;
        if (note.ownScroll && !std::exchange(toldOfGroups, true)) log.warn(note.line, "quaver.timing_groups");
        if (note.lane < 1 || note.lane > kLaneCount) {
            log.warn(note.line, "quaver.bad_lane");
        } else if (note.mine) {
            if (note.end > note.start) log.warn(note.line, "quaver.long_mine");
            builder.addMine(note.lane - 1, note.start, note.line);
        } else {
            const auto end = note.end > 0 ? std::optional(note.end) : std::nullopt;
            builder.addNote(note.lane - 1, note.start, end, sounds.hitOf(note), note.line);
        }
    }
    sounds.addEffects();
}

void mergeByTime(std::vector<TimedValue>& points, const std::vector<TimedValue>& more) {
    points.insert(points.end(), more.begin(), more.end());
    std::ranges::stable_sort(points, {}, &TimedValue::time);
}

// A factor stretches the whole field. Here it multiplies the velocity, and changes half-way to its point.
void addQuaVelocities(std::span<const TimedValue> velocities, std::span<const TimedValue> factors,
                      TempoMap& tempos) {
    double velocity = velocities.front().value;
    double factor = 1;
    const auto changeTime = [&](std::size_t i) {
        return i == factors.size() ? HUGE_VAL : (factors[i == 0 ? 0 : i - 1].time + factors[i].time) / 2;
    };
    if (!factors.empty()) tempos.addVelocity(std::min(velocities.front().time, changeTime(0)) - 1, velocity);
    for (std::size_t next = 0; !velocities.empty() || next < factors.size();) {
        double time = changeTime(next);
        if (velocities.empty() || time < velocities.front().time) {
            factor = factors[next++].value;
        } else {
            time = velocities.front().time;
            velocity = velocities.front().value;
            velocities = velocities.subspan(1);
        }
        tempos.addVelocity(time, velocity * factor);
    }
}

void addQuaTiming(QuaMap& map, TempoMap& tempos, double lastEnd) {
    std::ranges::stable_sort(map.tempos, {}, &QuaTempo::time);
    std::vector<TimedValue> bpms;
    for (const QuaTempo& tempo : map.tempos) {
        if (!bpms.empty() && tempo.time > lastEnd) break;
        tempos.addTempo({.time = tempo.time,
                         .meter = tempo.meter,
                         .omitBars = tempo.hidden || tempo.bpm <= 0 || std::isinf(tempo.bpm)},
                        tempo.bpm);
        bpms.push_back({tempo.time, tempo.bpm});
    }
    std::vector<TimedValue>& velocities = map.velocities;
    mergeByTime(velocities, map.globalVelocities);
    mergeByTime(map.factors, map.globalFactors);
    if (!map.bpmLeavesScroll) {
        velocities = velocitiesWithTempo(bpms, velocities, tempos.mainBpm(lastEnd));
    } else if (!velocities.empty()) {
        velocities.insert(velocities.begin(), {velocities.front().time - 1, map.firstVelocity});
    } else if (map.firstVelocity != 0) {
        velocities.push_back({0, map.firstVelocity});
    }
    if (velocities.empty()) velocities.push_back({0, 1});
    // An endless product would make NaN with a factor of 0.
    for (TimedValue& velocity : velocities) velocity.value = std::clamp(velocity.value, -1e10, 1e10);
    tempos.setScrolling(TempoMap::Scrolling::ByVelocityAlone);
    addQuaVelocities(velocities, map.factors, tempos);
}

}  // namespace

std::vector<FileChart> readQuaFile(ChartSource& file) {
    LineLog& log = file.log;
    YamlCursor yaml(file.text, log);
    QuaMap map = readQuaMap(yaml, log);
    if (yaml.fault()) return refuseFile(yaml.fault()->why, yaml.fault()->message);
    if (std::vector<FileChart> refused = refuseOtherQuaMode(map); !refused.empty()) return refused;

    ChartBuilder builder(log);
    ChartInfo& info = builder.info() = std::move(map.info);
    info.musicStart.mp3 = Mp3Zero::Quaver;
    // Maps that were converted from osu! use this name for no music.
    if (equalsIgnoringCase(info.audioFile, "virtual")) info.audioFile.clear();
    addQuaNotes(map, builder, log);
    addQuaTiming(map, builder.tempos(), builder.lastEnd());
    return finishOnlyChart(builder, log);
}

}  // namespace koolkey
