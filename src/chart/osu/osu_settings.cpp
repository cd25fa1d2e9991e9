#include "osu_settings.h"

#include <algorithm>

#include "base/text.h"
#include "chart/reading.h"
#include "osu_cursor.h"

namespace koolkey {
namespace {

constexpr std::string_view kOsuHeader = "osu file format";
constexpr int kFirstUnshiftedVersion = 5;
constexpr int kOldVersionShiftMs = 24;
constexpr double kUnstatedOverallDifficulty = 5;

struct OsuPair {
    std::string_view key;
    std::string_view value;

    bool is(std::string_view name) const { return Word{key}.is(name); }

    // Returns false, with `into` unchanged, unless the value is a number.
    template <class Number>
    bool read(Number& into, double lowest, double highest) const {
        const std::optional<double> number = parseNumber(value);
        if (number) into = static_cast<Number>(std::clamp(*number, lowest, highest));
        return number.has_value();
    }
};

bool readOsuHeader(std::string_view line, OsuSettings& settings) {
    if (!equalsIgnoringCase(line.substr(0, kOsuHeader.size()), kOsuHeader)) return false;
    settings.hasHeader = true;
    const auto version = parseInteger(line.substr(line.find_last_of("vV") + 1));
    if (version && *version < kFirstUnshiftedVersion) settings.timeShift = kOldVersionShiftMs;
    return true;
}

int sampleSetNamed(std::string_view name) {
    if (equalsIgnoringCase(name, "Soft") || name == "2") return 2;
    return equalsIgnoringCase(name, "Drum") || name == "3" ? 3 : 1;
}

bool readGeneralPair(const OsuPair& pair, OsuSettings& settings, ChartInfo& info) {
    if (pair.is("AudioLeadIn")) return pair.read(info.leadIn, 0, kLatestMapTime);
    if (pair.is("PreviewTime")) return pair.read(info.previewTime, -1, kLatestMapTime);
    if (pair.is("SampleVolume")) return pair.read(settings.samples.volume, 0, 100);
    if (pair.is("Mode")) {
        settings.modeLine = pair.key.data();
        int mode = 0;
        if (!pair.read(mode, -1, 4)) return false;
        settings.mode = mode;
    }
    if (pair.is("AudioFilename"))
        info.audioFile = Word{unquoted(pair.value)}.is("virtual") ? "" : unquoted(pair.value);
    if (pair.is("SampleSet")) settings.samples.set = sampleSetNamed(pair.value);
    return true;
}

bool readMetadataPair(const OsuPair& pair, ChartInfo& info) {
    if (pair.is("Title")) info.title = pair.value;
    if (pair.is("TitleUnicode")) info.titleUnicode = pair.value;
    if (pair.is("Artist")) info.artist = pair.value;
    if (pair.is("ArtistUnicode")) info.artistUnicode = pair.value;
    if (pair.is("Creator")) info.creator = pair.value;
    if (pair.is("Version")) info.version = pair.value;
    if (pair.is("Source")) info.source = pair.value;
    if (pair.is("Tags")) info.tags = pair.value;
    return true;
}

bool readDifficultyPair(const OsuPair& pair, OsuSettings& settings, ChartInfo& info) {
    if (pair.is("OverallDifficulty")) return pair.read(info.overallDifficulty, 0, 10);
    if (pair.is("CircleSize")) {
        settings.circleSizeLine = pair.key.data();
        return pair.read(settings.circleSize, 1, 18);
    }
    if (pair.is("SliderMultiplier")) return pair.read(settings.sliderMultiplier, 0.4, 3.6);
    return true;
}

enum class TrailingComments : std::uint8_t { Cut, Kept };

template <class ReadPair>
void readOsuPairs(const OsuSections::Blocks& blocks, TrailingComments comments, OsuSettings& settings,
                  LineLog& log, ReadPair readPair) {
    for (const std::string_view block : blocks) {
        for (OsuCursor cursor(block); cursor.nextLine();) {
            std::string_view line = cursor.restOfLine();
            if (comments == TrailingComments::Cut) line = line.substr(0, line.find("//"));
            const std::size_t colon = line.find(':');
            if (colon == std::string_view::npos) {
                if (settings.hasHeader || !readOsuHeader(line, settings)) {
                    log.warn(cursor.line(), "osu.bad_setting");
                }
            } else if (!readPair(OsuPair{trim(line.substr(0, colon)), trim(line.substr(colon + 1))})) {
                log.warn(cursor.line(), "osu.bad_number");
            }
        }
    }
}

}  // namespace

OsuSettings readOsuSettings(const OsuSections& sections, ChartInfo& info, LineLog& log) {
    OsuSettings settings;
    info.overallDifficulty = kUnstatedOverallDifficulty;
    readOsuPairs(sections.general, TrailingComments::Cut, settings, log,
                 [&](const OsuPair& pair) { return readGeneralPair(pair, settings, info); });
    readOsuPairs(sections.metadata, TrailingComments::Kept, settings, log,
                 [&](const OsuPair& pair) { return readMetadataPair(pair, info); });
    readOsuPairs(sections.difficulty, TrailingComments::Cut, settings, log,
                 [&](const OsuPair& pair) { return readDifficultyPair(pair, settings, info); });

    if (info.previewTime >= 0) info.previewTime += settings.timeShift;
    return settings;
}

}  // namespace koolkey
