#include "chart/osu/osu_writer.h"

#include <initializer_list>

#include "base/text.h"

namespace koolkey {
namespace {

// The soft sample set at 35% leaves the music in front.
constexpr std::string_view kWrittenSamples = "2,0,35";
constexpr int kWrittenLaneWidth = 128;

bool breaksOsuLine(char32_t character) {
    return character < U' ' || (character >= 0x7F && character <= 0x9F) || character == 0x2028 ||
           character == 0x2029;
}

// Two slashes start a comment, and a quote ends the name.
Status checkOsuFileName(const std::string& name) {
    if (name == osuLineOf(name) && !containsText(name, "//") && !containsText(name, "\"")) return {};
    return Error{msg("osu.bad_file_name", osuLineOf(name))};
}

// Twelve decimals keep a beat within a microsecond of its place for hours.
std::string osuDecimal(double value) {
    std::string text = formatFixed(value, 12);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

void addOsuLines(std::string& text, std::initializer_list<std::string> lines) {
    for (const std::string& line : lines) text.append(line).append("\r\n");
}

void addOsuSettings(std::string& text, const OsuDraft& draft) {
    const ChartInfo& info = draft.info;
    addOsuLines(
        text,
        {"", "[General]", "AudioFilename: " + (info.audioFile.empty() ? "virtual" : info.audioFile),
         "AudioLeadIn: " + std::to_string(info.leadIn), "PreviewTime: " + std::to_string(info.previewTime),
         "Countdown: 0", "SampleSet: Soft", "StackLeniency: 0.7", "Mode: 3", "LetterboxInBreaks: 0",
         "SpecialStyle: 0", "WidescreenStoryboard: 0"});
    addOsuLines(text,
                {"", "[Editor]", "DistanceSpacing: 1", "BeatDivisor: 4", "GridSize: 4", "TimelineZoom: 1"});
    addOsuLines(text, {"", "[Metadata]", "Title:" + osuLineOf(info.title),
                       "TitleUnicode:" + osuLineOf(info.titleUnicode), "Artist:" + osuLineOf(info.artist),
                       "ArtistUnicode:" + osuLineOf(info.artistUnicode), "Creator:" + osuLineOf(info.creator),
                       "Version:" + osuLineOf(info.version), "Source:" + osuLineOf(info.source),
                       "Tags:" + osuLineOf(info.tags), "BeatmapID:0", "BeatmapSetID:-1"});
    addOsuLines(text, {"", "[Difficulty]", "HPDrainRate:" + osuDecimal(draft.drainRate),
                       "CircleSize:" + std::to_string(kLaneCount),
                       "OverallDifficulty:" + osuDecimal(draft.overallDifficulty), "ApproachRate:5",
                       "SliderMultiplier:1.4", "SliderTickRate:1"});
}

void addOsuEvents(std::string& text, const OsuDraft& draft) {
    addOsuLines(text, {"", "[Events]", "//Background and Video events"});
    if (!draft.info.backgroundFile.empty())
        addOsuLines(text, {"0,0,\"" + draft.info.backgroundFile + "\",0,0"});
    addOsuLines(text, {"//Break Periods"});
    for (const TimeSpan& rest : draft.breaks) {
        addOsuLines(text, {"2," + std::to_string(rest.from) + ',' + std::to_string(rest.to)});
    }
}

void addOsuTempos(std::string& text, const OsuDraft& draft) {
    addOsuLines(text, {"", "[TimingPoints]"});
    for (const OsuDraft::Tempo& tempo : draft.tempos) {
        const auto addPoint = [&](double beatLength, const char* ending) {
            addOsuLines(text, {osuDecimal(tempo.time) + ',' + osuDecimal(beatLength) + ',' +
                               std::to_string(tempo.meter) + ',' + std::string(kWrittenSamples) + ending});
        };
        addPoint(tempo.beatMs, ",1,0");
        if (tempo.velocity != 1) addPoint(-100 / tempo.velocity, ",0,0");
    }
}

void addOsuKeys(std::string& text, const OsuDraft& draft) {
    addOsuLines(text, {"", "[HitObjects]"});
    for (const OsuDraft::Key& key : draft.keys) {
        text += std::to_string(key.lane * kWrittenLaneWidth + kWrittenLaneWidth / 2);
        text.append(",192,").append(std::to_string(key.start));
        if (key.end > key.start) {
            text.append(",128,0,").append(std::to_string(key.end)).append(":0:0:0:0:\r\n");
        } else {
            text += ",1,0,0:0:0:0:\r\n";
        }
    }
}

}  // namespace

std::string osuLineOf(std::string_view text) {
    std::string line;
    while (!text.empty()) {
        const char32_t character = takeCharacter(text);
        appendCharacter(line, breaksOsuLine(character) ? U' ' : character);
    }
    return std::string(trim(line));
}

Result<std::string> writeOsu(const OsuDraft& draft) {
    for (const std::string* name : {&draft.info.audioFile, &draft.info.backgroundFile}) {
        if (const Status spelled = checkOsuFileName(*name); !spelled) return spelled.error();
    }
    std::string text = "osu file format v14\r\n";
    addOsuSettings(text, draft);
    addOsuEvents(text, draft);
    addOsuTempos(text, draft);
    addOsuKeys(text, draft);
    return text;
}

}  // namespace koolkey
