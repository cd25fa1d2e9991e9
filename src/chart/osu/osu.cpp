#include "chart/osu/osu.h"

#include <algorithm>

#include "base/text.h"
#include "chart/reading.h"
#include "osu_cursor.h"
#include "osu_events.h"
#include "osu_notes.h"

namespace koolkey {
namespace {

constexpr int kManiaMode = 3;
constexpr double kUnstatedKeyCount = 5;

// Nearly every map is plain UTF-8, and is read in place. For the others, `decoded` keeps the text.
Result<std::string_view> osuText(std::string_view bytes, std::string& decoded) {
    const bool mayHaveMark = !bytes.empty() && static_cast<unsigned char>(bytes.front()) >= 0x80;
    if (!mayHaveMark) return bytes;
    Result<std::string> text = decodeText(std::string(bytes));
    if (!text) return text.error();
    decoded = std::move(*text);
    return std::string_view(decoded);
}

std::string describeGameMode(int mode) {
    constexpr std::array kNames{"an osu!standard map", "an osu!taiko map", "an osu!catch map"};
    return mode >= 0 && mode < kManiaMode ? kNames[static_cast<std::size_t>(mode)]
                                          : "a map for an unknown game mode";
}

Error refuseUnreadableSetting(const LineLog& log, const char* line, const std::string& name, Refusal* why) {
    return refuseMap(
        why, Refusal::NotAMap,
        "The map's " + name + ", on line " + std::to_string(log.lineNumber(line)) + ", is not a number.");
}

// Halves go to the even number, as in osu!.
Status checkKeyCount(std::optional<double> circleSize, Refusal* why) {
    const int keys = static_cast<int>(std::nearbyint(circleSize.value_or(kUnstatedKeyCount)));
    if (keys == kLaneCount) return {};
    return refuseMap(why, Refusal::OtherKeyCount,
                     otherKeyCountMessage(keys, circleSize ? "" : ", as it gives no CircleSize"));
}

Status checkPlayable(const OsuSections& sections, const OsuSettings& settings, const LineLog& log,
                     Refusal* why) {
    if (sections.hitObjects.empty() && (!settings.mode || !settings.circleSize)) {
        if (settings.hasHeader || settings.mode)
            return refuseMap(why, Refusal::NoNotes, "The map has no notes.");
        return refuseMap(why, Refusal::NotAMap, "The file is not an osu! map.");
    }
    if (!settings.mode && settings.modeLine)
        return refuseUnreadableSetting(log, settings.modeLine, "Mode", why);
    if (settings.mode != kManiaMode) {
        return refuseMap(
            why, Refusal::OtherMode,
            "This is " + describeGameMode(settings.mode.value_or(0)) + "; Koolkey plays osu!mania maps.");
    }
    if (!settings.circleSize && settings.circleSizeLine) {
        return refuseUnreadableSetting(log, settings.circleSizeLine, "CircleSize", why);
    }
    return checkKeyCount(settings.circleSize, why);
}

Error refuseMapWithoutNotes(const OsuSections& sections, const LineLog& log, Refusal* why) {
    OsuCursor objects(sections.hitObjects.empty() ? std::string_view() : sections.hitObjects.front());
    if (!objects.nextLine()) return refuseMap(why, Refusal::NoNotes, "The map has no notes.");
    return refuseMap(why, Refusal::NoNotes,
                     "The map has no notes that can be played: each, from line " +
                         std::to_string(log.lineNumber(objects.line())) + " on, is damaged or out of range.");
}

Result<Chart> parseOsuText(std::string_view text, Refusal* why) {
    if (trim(text).empty()) return refuseMap(why, Refusal::Empty, "The file is empty.");
    LineLog log(text);
    ChartBuilder builder(log);
    const OsuSections sections = splitOsuSections(text);
    const OsuSettings settings = readOsuSettings(sections, builder.info(), log);
    if (const Status playable = checkPlayable(sections, settings, log, why); !playable)
        return playable.error();

    builder.info().osuShift = static_cast<Millis>(settings.timeShift);
    OsuTimeline timeline(sections.timingPoints, settings, builder.tempos(), log);
    const std::vector<OsuObjectSound> written =
        readOsuNotes(sections.hitObjects, settings, timeline, builder, log);
    if (builder.noteCount() == 0) return refuseMapWithoutNotes(sections, log, why);
    Result<Chart> chart = builder.finish(why);
    if (!chart) return chart;

    SoundTable names(*chart);
    OsuSoundTable sounds(*chart, names);
    for (auto& lane : chart->timing) {
        for (Note& note : lane) note.hitSound = sounds.hitSound(written[note.order]);
    }
    readOsuEvents(sections, settings.timeShift, *chart, names, log);
    log.appendTo(chart->warnings, "Line");
    return chart;
}

void warnOfUnreadStoryboard(Chart& chart, const Error& error) {
    chart.warnings.push_back("The storyboard's sounds are left out. " + error.message);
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

Result<Chart> parseOsu(std::string_view bytes, Refusal* why) {
    std::string decoded;
    const Result<std::string_view> text = osuText(bytes, decoded);
    if (!text) return refuseMap(why, Refusal::NotAMap, text.error().message);
    return parseOsuText(*text, why);
}

std::vector<FileChart> readOsuFile(std::string_view bytes) {
    Refusal why{};
    Result<Chart> chart = parseOsu(bytes, &why);
    const MapKey key = chart ? mapKeyOf(bytes) : MapKey{};
    return onlyChart({std::move(chart), why, key});
}

void addStoryboardSamples(Chart& chart, std::string_view osbBytes) {
    std::string decoded;
    const Result<std::string_view> text = osuText(osbBytes, decoded);
    if (!text) return warnOfUnreadStoryboard(chart, text.error());
    LineLog log(*text);
    SoundTable sounds(chart);
    readOsuSamples(splitOsuSections(*text), chart, sounds, log);
    log.appendTo(chart.warnings, "Storyboard line");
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
        warnOfUnreadStoryboard(
            chart, {"As in osu!, it must be named \"" + name + "\", not \"" + stray->name + "\"."});
    }
}

}  // namespace koolkey
