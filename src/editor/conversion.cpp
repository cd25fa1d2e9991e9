#include "editor/conversion.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "audio/codecs/formats.h"
#include "base/geometry.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/osu/osu_writer.h"
#include "chart/set_sounds.h"

namespace koolkey {
namespace {

// Games disagree on where music starts, and on how early their maps lie.
Millis shiftToOsu(const LoadedMap& map) {
    const MusicStart start = map.chart.info.musicStart;
    double shift = start.laterMs + map.format->usualLagMs - formatToTry(".osu").usualLagMs;
    if (const Folder::File* music = findMusic(map.folder, map.chart.info)) {
        if (auto source = music->open())
            shift += mp3StartAfterOsuMs(ByteWindow(std::move(*source)), start.mp3);
    }
    return roundToInt(shift);
}

class OsuConverter {
public:
    OsuConverter(const LoadedMap& map, Millis shift) : map_(map), chart_(map.chart), shift_(shift) {}

    // A name may lead out of the song's folder, or hold what a .osu line cannot.
    std::string nameFor(const Folder::File* file) {
        if (!file) return "";
        const auto [known, isNew] = names_.try_emplace(file);
        if (!isNew) return known->second;
        std::string name = osuLineOf(file->name.substr(file->name.rfind('/') + 1));
        std::ranges::replace_if(
            name, [](char each) { return each == ',' || each == ':' || each == '"'; }, '_');
        name = storableName(name);
        while (!taken_.insert(foldCase(name)).second) name.insert(0, "_");
        converted.files.emplace(name, *file);
        return known->second = name;
    }

    std::string sampleLines() {
        std::string lines;
        for (const SampleEvent& sample : chart_.samples) {
            const std::string name = soundName(sample.sound);
            if (name.empty()) continue;
            lines += "Sample," + formatFixed(sample.time + shift_, 0) + ",0,\"" + name + "\"," +
                     std::to_string(sample.volume) + "\r\n";
        }
        return lines;
    }

    std::string timingLines() {
        std::map<double, std::optional<TempoPoint>> points;
        for (const ScrollMap::Point& point : chart_.scroll.points()) points[point.time];
        for (std::size_t i = 0; i < chart_.tempos.size(); ++i) {
            const TempoPoint& tempo = chart_.tempos[i];
            points[tempo.time] = tempo;
            // osu! starts a bar at each tempo, so one that starts within a bar is given again at the next.
            const double nextBar = tempo.time + (tempo.meter - tempo.beat) * tempo.beatMs;
            if (tempo.beat > 1e-3 &&
                (i + 1 == chart_.tempos.size() || nextBar < chart_.tempos[i + 1].time - 1))
                points[nextBar] = tempo;
        }
        const double mainBeatMs = 60'000 / chart_.info.mainBpm;
        double beatMs = chart_.tempos.empty() ? mainBeatMs : chart_.tempos.front().beatMs;
        double inForce = 1;
        bool limited = false;
        std::string lines;
        const auto add = [&](double time, double length, int meter, bool red) {
            lines += formatFixed(time + shift_, 3) + ',' + formatFixed(length, 12) + ',' +
                     std::to_string(meter) + (red ? ",1,0,100,1,0\r\n" : ",1,0,100,0,0\r\n");
        };
        for (const auto& [time, tempo] : points) {
            if (tempo) {
                add(time, beatMs = tempo->beatMs, tempo->meter, true);
                inForce = 1;
            }
            const double speed =
                (chart_.scroll.positionAt(time + 1e-3) - chart_.scroll.positionAt(time)) / 1e-3;
            const double asked = speed * beatMs / mainBeatMs;
            const double velocity = std::clamp(asked, 0.01, 10.0);
            limited = limited || asked > 10.01;
            if (std::abs(velocity / inForce - 1) > 1e-3) add(time, -100 / (inForce = velocity), 4, false);
        }
        if (limited) converted.losses.push_back(msg("editor.loss.speeds"));
        return lines;
    }

    std::string noteLines() {
        std::multimap<Millis, std::string> lines;
        int layered = 0;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            for (const Note& note : chart_.timing[lane]) {
                const HitSound& hit = chart_.hitSounds[note.hitSound];
                const std::string file = hit.keySound && hit.count > 0 ? soundName(hit.slots[0]) : "";
                if (hit.count > 1) ++layered;
                lines.emplace(
                    note.start,
                    std::to_string(64 + 128 * lane) + ",192," + std::to_string(note.start + shift_) +
                        (note.hold ? ",128,0," + std::to_string(note.end + shift_) + ':' : ",1,0,") +
                        "0:0:0:" + std::to_string(file.empty() ? 0 : hit.volume) + ':' + file + "\r\n");
            }
        }
        if (layered > 0) converted.losses.push_back(msg("editor.loss.sounds", layered));
        std::string text;
        for (const auto& entry : lines) text += entry.second;
        return text;
    }

    ConvertedMap converted;

private:
    std::string soundName(std::uint32_t sound) {
        return nameFor(findSoundFile(map_.folder, chart_.sounds[sound].file));
    }

    const LoadedMap& map_;
    const Chart& chart_;
    Millis shift_;
    std::map<const Folder::File*, std::string> names_;
    std::set<std::string> taken_;
};

}  // namespace

Result<ConvertedMap> convertToOsu(const LoadedMap& map) {
    const Chart& chart = map.chart;
    const Millis shift = shiftToOsu(map);
    OsuConverter converter(map, shift);
    OsuDraft draft{.info = chart.info, .overallDifficulty = chart.info.overallDifficulty};
    draft.info.audioFile = converter.nameFor(findMusic(map.folder, chart.info));
    draft.info.backgroundFile =
        converter.nameFor(map.folder.find(chart.info.backgroundFile, {".jpg", ".png", ".jpeg"}));
    if (draft.info.previewTime >= 0) draft.info.previewTime = std::max(draft.info.previewTime + shift, 0);
    for (const TimeSpan& rest : chart.breaks) draft.breaks.push_back({rest.from + shift, rest.to + shift});
    Result<std::string> text = writeOsu(draft);
    if (!text) return text.error();
    if (chart.mineCount() > 0)
        converter.converted.losses.push_back(msg("editor.loss.mines", chart.mineCount()));

    constexpr std::string_view kTimingHeading = "\r\n[TimingPoints]\r\n";
    const std::size_t at = text->rfind(kTimingHeading);
    text->insert(at + kTimingHeading.size(), converter.timingLines());
    text->insert(at, converter.sampleLines());
    converter.converted.text = *text + converter.noteLines();
    converter.converted.losses.push_back(msg("editor.loss.unplayed"));
    return std::move(converter.converted);
}

}  // namespace koolkey
