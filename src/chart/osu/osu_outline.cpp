#include "chart/osu/osu_outline.h"

#include "base/text.h"
#include "chart/osu/osu.h"
#include "chart/set_sounds.h"
#include "osu_cursor.h"
#include "osu_events.h"
#include "osu_notes.h"

namespace koolkey {
namespace {

class UsedFiles {
public:
    explicit UsedFiles(const Folder& set) : set_(set) {}

    bool add(const Folder::File* file) {
        if (file) files.emplace(file->name, *file);
        return file != nullptr;
    }

    // Any field of an event may be a file's name. An animation's frames have their number before the dot.
    void addEventsOf(std::string_view text) {
        for (const OsuSections sections = splitOsuSections(text);
             const std::string_view block : sections.events) {
            for (OsuCursor cursor(block); cursor.nextLine();) {
                for (int field = 0; field < 4; ++field) {
                    const std::string name(cursor.fileName());
                    const std::size_t dot = name.rfind('.');
                    if (dot == std::string::npos || parseNumber(name) || formatOfFile(name)) continue;
                    add(set_.find(name, {".jpg", ".png", ".jpeg"}));
                    int frame = 0;
                    while (field == 3 && add(set_.find(std::string(name).insert(dot, std::to_string(frame)))))
                        ++frame;
                }
            }
        }
    }

    std::map<std::string, Folder::File> files;

private:
    const Folder& set_;
};

}  // namespace

OsuOutline outlineOsu(std::string_view text) {
    LineLog log(text);
    Chart chart;
    TempoMap tempos;
    const OsuSections sections = splitOsuSections(text);
    const OsuSettings settings = readOsuSettings(sections, chart.info, log);
    chart.info.osuShift = static_cast<Millis>(settings.timeShift);
    OsuTimeline timeline(sections.timingPoints, settings, tempos, log);
    readOsuEvents(sections, OsuFileKind::Map, chart, log);
    return {std::move(chart.info), tempos.points(), listOsuNotes(sections.hitObjects, settings, timeline)};
}

std::map<std::string, Folder::File> filesUsedByOsu(std::string_view text, const Folder& set) {
    UsedFiles used(set);
    std::vector<FileChart> read = formatToTry(".osu").read(text);
    Chart chart = read.front().chart ? std::move(*read.front().chart) : Chart{.info = outlineOsu(text).info};
    addSetStoryboard(chart, set);
    used.add(findMusic(set, chart.info));
    used.add(set.find(chart.info.backgroundFile, {".jpg", ".png", ".jpeg"}));
    for (const SoundName& sound : chart.sounds) {
        // "hitclap" stands in for "soft-hitclap".
        if (!used.add(findSoundFile(set, sound.file)) && !sound.fallback.empty())
            used.add(findSoundFile(set, sound.fallback.substr(sound.fallback.find('-') + 1)));
    }
    used.addEventsOf(text);
    if (const Folder::File* storyboard = set.find(storyboardFileOf(chart.info)); used.add(storyboard)) {
        Result<std::string> events = storyboard->read(kLargestMapBytes);
        if (events) events = decodeText(std::move(*events));
        if (events) used.addEventsOf(*events);
    }
    return std::move(used.files);
}

}  // namespace koolkey
