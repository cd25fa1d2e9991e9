#include "chart/osu/osu.h"

#include <algorithm>

#include "base/text.h"
#include "chart/music_search.h"
#include "chart/osu/osu_outline.h"
#include "chart/reading.h"
#include "osu_cursor.h"
#include "osu_events.h"
#include "osu_notes.h"

namespace koolkey {
namespace {

constexpr int kManiaMode = 3;
constexpr double kUnstatedKeyCount = 5;

Message otherOsuModeMessage(int mode) {
    constexpr std::array kNames{"osu!standard", "osu!taiko", "osu!catch"};
    return mode >= 0 && mode < kManiaMode ? msg("osu.other_mode", kNames[static_cast<std::size_t>(mode)])
                                          : msg("osu.unknown_mode");
}

std::vector<FileChart> refuseUnreadableSetting(const LineLog& log, const char* line,
                                               const std::string& name) {
    return refuseFile(Refusal::NotAMap, msg("osu.not_a_number", name, log.lineNumber(line)));
}

// The result is empty if the map can be played.
std::vector<FileChart> refuseOtherOsuMode(const OsuSections& sections, const OsuSettings& settings,
                                          const LineLog& log) {
    if (sections.hitObjects.empty() && (!settings.mode || !settings.circleSize)) {
        if (settings.hasHeader || settings.mode) return refuseFile(Refusal::NoNotes, msg("map.no_notes"));
        return refuseFile(Refusal::NotAMap, msg("osu.not_a_map"));
    }
    if (!settings.mode && settings.modeLine) return refuseUnreadableSetting(log, settings.modeLine, "Mode");
    if (settings.mode != kManiaMode) {
        return refuseFile(Refusal::OtherMode, otherOsuModeMessage(settings.mode.value_or(0)));
    }
    if (!settings.circleSize && settings.circleSizeLine)
        return refuseUnreadableSetting(log, settings.circleSizeLine, "CircleSize");
    // Halves go to the even number, as in osu!.
    const int keys = static_cast<int>(std::nearbyint(settings.circleSize.value_or(kUnstatedKeyCount)));
    if (keys == kLaneCount) return {};
    return refuseFile(Refusal::OtherKeyCount,
                      settings.circleSize ? otherKeyCountMessage(keys) : msg("osu.no_key_count", keys));
}

std::vector<FileChart> refuseMapWithoutNotes(const OsuSections& sections, const LineLog& log) {
    OsuCursor objects(sections.hitObjects.empty() ? std::string_view() : sections.hitObjects.front());
    if (!objects.nextLine()) return refuseFile(Refusal::NoNotes, msg("map.no_notes"));
    return refuseFile(Refusal::NoNotes, msg("osu.all_notes_damaged", log.lineNumber(objects.line())));
}

void warnOfUnreadStoryboard(Chart& chart, const Error& error) {
    chart.warnings.push_back(msg("osu.storyboard_unread", error.message));
}

// Returns the name as it is before osu! takes out the characters that Windows forbids.
std::string storyboardNameOf(const ChartInfo& info) {
    const std::string_view audio =
        std::string_view(info.audioFile).substr(info.audioFile.find_last_of("/\\") + 1);
    const std::string song = info.artist.empty() ? std::string(audio.substr(0, audio.rfind('.')))
                                                 : info.artist + " - " + info.title;
    return song + (info.creator.empty() ? "" : " (" + info.creator + ")") + ".osb";
}

std::string withoutForbiddenCharacters(std::string name) {
    std::erase_if(name, [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view("<>:\"/\\|?*").find(letter) != std::string_view::npos;
    });
    return name;
}

// Returns null unless the set's first .osb file has samples.
const Folder::File* strayStoryboardWithSamples(const Folder& set) {
    const auto file = std::ranges::find_if(set.files(), [](const Folder::File& each) {
        return endsWithIgnoringCase(each.name, ".osb") && each.name.find('/') == std::string::npos &&
               !each.name.starts_with("._");
    });
    if (file == set.files().end()) return nullptr;
    Chart unused;
    if (const Result<std::string> bytes = file->read(kLargestMapBytes)) addStoryboardSamples(unused, *bytes);
    return unused.samples.empty() ? nullptr : &*file;
}

}  // namespace

std::vector<FileChart> readOsuFile(ChartSource& file) {
    LineLog& log = file.log;
    ChartBuilder builder(log);
    const OsuSections sections = splitOsuSections(file.text);
    const OsuSettings settings = readOsuSettings(sections, builder.info(), log);
    if (std::vector<FileChart> refused = refuseOtherOsuMode(sections, settings, log); !refused.empty())
        return refused;

    builder.info().osuShift = static_cast<Millis>(settings.timeShift);
    OsuTimeline timeline(sections.timingPoints, settings, builder.tempos(), log);
    // The search for music with a garbled name must know which files are key sounds.
    const bool withSounds = file.detail == ChartDetail::Whole || !isPlainName(builder.info().audioFile);
    const std::vector<OsuObjectSound> written =
        readOsuNotes(sections.hitObjects, settings, timeline, withSounds, builder, log);
    if (builder.noteCount() == 0) return refuseMapWithoutNotes(sections, log);

    FileChart only = builder.finish(file.detail);
    if (only.chart) {
        if (withSounds) addOsuHitSounds(*only.chart, written);
        readOsuEvents(sections, OsuFileKind::Map, *only.chart, log);
        log.appendTo(only.chart->warnings);
    }
    return onlyChart(std::move(only));
}

void addStoryboardSamples(Chart& chart, std::string_view osbBytes) {
    const Result<std::string> text = decodeText(std::string(osbBytes));
    if (!text) return warnOfUnreadStoryboard(chart, text.error());
    LineLog log(*text);
    readOsuEvents(splitOsuSections(*text), OsuFileKind::Storyboard, chart, log);
    log.appendTo(chart.warnings, "osu.on_storyboard_line");
}

std::string storyboardFileOf(const ChartInfo& info) {
    return withoutForbiddenCharacters(storyboardNameOf(info));
}

void addSetStoryboard(Chart& chart, const Folder& set) {
    const std::string fullName = storyboardNameOf(chart.info);
    const std::string name = withoutForbiddenCharacters(fullName);
    const Folder::File* file = set.find(name);
    // Sets that were made on other systems keep those characters.
    if (!file) file = set.find(fullName);
    if (file) {
        const Result<std::string> bytes = file->read(kLargestMapBytes);
        return bytes ? addStoryboardSamples(chart, *bytes) : warnOfUnreadStoryboard(chart, bytes.error());
    }
    // Such a storyboard is from an older title or another song of a pack, so the mapper did not hear it.
    if (const Folder::File* stray = strayStoryboardWithSamples(set)) {
        warnOfUnreadStoryboard(chart, {msg("osu.storyboard_misnamed", name, stray->name)});
    }
}

}  // namespace koolkey
