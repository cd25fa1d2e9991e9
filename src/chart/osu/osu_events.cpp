#include "osu_events.h"

#include <algorithm>

#include "base/text.h"
#include "chart/reading.h"
#include "osu_cursor.h"
#include "osu_variables.h"

namespace koolkey {
namespace {

// An event's type or layer is written as a word or as its number.
bool isEventWord(std::string_view field, std::string_view word, std::string_view number) {
    return field == number || equalsIgnoringCase(field, word);
}

void readSampleEvent(OsuCursor& cursor, const char* line, SoundTable& sounds, LineLog& log) {
    const double time = cursor.number();
    const std::string_view layer = cursor.text();
    const std::string_view file = cursor.fileName();
    const double volume = cursor.numberOr(100);
    if (!cursor.ok() || file.empty()) return log.warn(line, "osu.bad_sample");
    // osu! plays the Fail layer only to a player who is failing.
    if (!isEventWord(layer, "Fail", "1")) sounds.addSample(time, file, volume, line, log);
}

// Returns false, and leaves the cursor alone, unless the line has variables and may be a sample.
bool readEventWithVariables(const OsuCursor& cursor, OsuVariables& variables, SoundTable& sounds,
                            LineLog& log) {
    const std::string_view type = OsuCursor(cursor).text();
    if (!isEventWord(type, "Sample", "5") && type.find('$') == std::string_view::npos) return false;
    const std::string_view written = OsuCursor(cursor).restOfLine();
    if (written.find('$') == std::string_view::npos) return false;
    if (const std::optional<std::string> line = variables.expand(written)) {
        OsuCursor expanded(*line);
        if (isEventWord(expanded.text(), "Sample", "5"))
            readSampleEvent(expanded, cursor.line(), sounds, log);
    } else {
        log.warn(cursor.line(), "osu.bad_variables");
    }
    return true;
}

void readBreakEvent(OsuCursor& cursor, Chart& chart, LineLog& log) {
    const auto readTime = [&] {
        return static_cast<Millis>(
            std::clamp(cursor.number() + chart.info.osuShift, kEarliestMapTime, kLatestMapTime));
    };
    const Millis from = readTime();
    const Millis to = readTime();
    if (!cursor.ok()) return log.warn(cursor.line(), "osu.bad_break");
    if (to > from) chart.breaks.push_back({from, to});
}

void readPictureEvent(OsuCursor& cursor, std::string_view type, std::string& background) {
    constexpr std::string_view kVideoEndings[] = {".mp4", ".mov", ".avi", ".flv", ".mpg", ".wmv", ".m4v"};
    const bool video = isEventWord(type, "Video", "1");
    const bool firstSprite = background.empty() && isEventWord(type, "Sprite", "4");
    if (!video && !firstSprite && !isEventWord(type, "Background", "0")) return;
    cursor.text();                   // The start time, or a sprite's layer.
    if (firstSprite) cursor.text();  // Its origin.
    const std::string_view file = cursor.fileName();
    if (!file.empty() && !(video && endsWithAny(file, kVideoEndings))) background = file;
}

}  // namespace

void readOsuEvents(const OsuSections& sections, OsuFileKind kind, Chart& chart, LineLog& log) {
    SoundTable sounds(chart);
    OsuVariables variables(sections.variables);
    for (const std::string_view block : sections.events) {
        for (OsuCursor cursor(block); cursor.nextLine();) {
            if (!variables.empty() && readEventWithVariables(cursor, variables, sounds, log)) continue;
            const std::string_view type = cursor.text();
            if (isEventWord(type, "Sample", "5")) {
                readSampleEvent(cursor, cursor.line(), sounds, log);
            } else if (kind == OsuFileKind::Map) {
                isEventWord(type, "Break", "2") ? readBreakEvent(cursor, chart, log)
                                                : readPictureEvent(cursor, type, chart.info.backgroundFile);
            }
        }
    }
    std::ranges::stable_sort(chart.samples, {}, &SampleEvent::time);
    std::ranges::stable_sort(chart.breaks, {}, &TimeSpan::from);
}

}  // namespace koolkey
