#include "app/screens/welcome/lesson.h"

#include "base/message.h"
#include "base/text.h"
#include "chart/chart_builder.h"

namespace koolkey {
namespace {

constexpr int kLessonBeatsInBar = 4;

// They follow the song: the step Beat lies where the kick drum has every beat. Notes start a bar into a step,
// which leaves time to read. Each word is two beats and names its lanes, and "=" makes them holds.
struct LessonPart {
    int firstBar;
    std::string_view notes = {};
};
constexpr LessonPart kLessonParts[] = {{0},
                                       {4, "1 2 3 4 4 3 2 1 2 3 1 4 2 3"},
                                       {12},
                                       {18, "14 23 14 23 12 34 12 34 23 14"},
                                       {24, "2= . 3= . 1= . 4= . 23="},
                                       {30}};

}  // namespace

SharedMap firstMap(const EmbeddedFiles& embedded) {
    const Folder set = embedded.folder("maps/Koolkey - Afterglow");
    return *loadMap(chartInSet(set, "Koolkey - Afterglow (Koolkey) [Easy].osu"));
}

double lessonBeatMs(const Chart& lesson) {
    return 60'000 / lesson.info.mainBpm;
}

double lessonStepStart(const Chart& lesson, LessonStep step) {
    return kLessonParts[static_cast<std::size_t>(step)].firstBar * kLessonBeatsInBar * lessonBeatMs(lesson);
}

SharedMap lessonMap(const LoadedMap& first) {
    constexpr int kHoldBeats = 3;
    constexpr int kHitVolume = 35;
    constexpr std::string_view kName = "Koolkey's lesson";
    const double beatMs = lessonBeatMs(first.chart);
    LineLog log(kName);
    ChartBuilder builder(log);
    builder.info() = first.chart.info;
    builder.info().version = tr("lesson.title");
    builder.tempos().addTempo({.beatLength = beatMs});
    const std::uint32_t sound = builder.sounds().plainHit({}, kHitVolume);
    for (const LessonPart& part : kLessonParts) {
        int beat = (part.firstBar + 1) * kLessonBeatsInBar;
        for (const std::string_view word : split(part.notes, ' ')) {
            const auto end = word.ends_with('=') ? std::optional((beat + kHoldBeats) * beatMs) : std::nullopt;
            for (const char lane : word.substr(0, word.find_first_of("=.")))
                builder.addNote(lane - '1', beat * beatMs, end, sound, kName.data());
            beat += 2;
        }
    }
    LoadedMap lesson = first;
    lesson.chart = *builder.finish().chart;
    lesson.chart.barLines.clear();  // They would lead the eye while the ear is measured.
    // The player's offset for the song must not be measured along with their own.
    lesson.chart.info.setKey = kName;
    lesson.key = mapKeyOf(kName);
    return std::make_shared<const LoadedMap>(std::move(lesson));
}

}  // namespace koolkey
