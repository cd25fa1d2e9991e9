#include "simfile.h"

#include <algorithm>

#include "chart/reading.h"
#include "chart/stepmania/stepmania.h"
#include "sm_tags.h"

namespace koolkey {
namespace {

constexpr std::size_t kMostStylesNamed = 3;
// Up to this limit, sums and products stay finite.
constexpr double kLargestSmNumber = 1e12;

constexpr std::array<std::string_view, kSmListCount> kSmListNames{
    "BPMS",   "STOPS",          "DELAYS",     "WARPS",  "FAKES", "SCROLLS",
    "SPEEDS", "TIMESIGNATURES", "TICKCOUNTS", "COMBOS", "LABELS"};

constexpr std::pair<std::string_view, std::string_view Simfile::*> kSongTags[] = {
    {"VERSION", &Simfile::version},
    {"TITLE", &Simfile::title},
    {"SUBTITLE", &Simfile::subtitle},
    {"ARTIST", &Simfile::artist},
    {"TITLETRANSLIT", &Simfile::titleTranslit},
    {"SUBTITLETRANSLIT", &Simfile::subtitleTranslit},
    {"ARTISTTRANSLIT", &Simfile::artistTranslit},
    {"CREDIT", &Simfile::credit},
    {"GENRE", &Simfile::genre},
    {"MUSIC", &Simfile::music},
    {"BACKGROUND", &Simfile::background},
    {"BANNER", &Simfile::banner},
    {"CDTITLE", &Simfile::cdTitle},
    {"JACKET", &Simfile::jacket},
    {"SAMPLESTART", &Simfile::sampleStart},
    {"KEYSOUNDS", &Simfile::keySounds},
};

constexpr std::pair<std::string_view, std::string_view SmChartTags::*> kChartTags[] = {
    {"STEPSTYPE", &SmChartTags::style},
    {"DIFFICULTY", &SmChartTags::difficulty},
    {"METER", &SmChartTags::meter},
    {"CHARTNAME", &SmChartTags::name},
    {"DESCRIPTION", &SmChartTags::description},
    {"CREDIT", &SmChartTags::credit},
    {"MUSIC", &SmChartTags::music},
};

void keepTimingTag(const SmTag& tag, SimfileKind kind, SmTimingTags& timing) {
    if (tag.is("OFFSET")) timing.offset = tag.fields[0];
    const bool sm = kind == SimfileKind::Sm;
    for (std::size_t list = 0; list < (sm ? kSmWarps : kSmListCount); ++list) {
        const bool oldName = sm && list == kSmStops && tag.is("FREEZES");
        if (!tag.is(kSmListNames[list]) && !oldName) continue;
        if (sm && list != kSmDelays) timing.lists[list].clear();
        if (!tag.fields[0].empty()) timing.lists[list].push_back(tag.fields[0]);
    }
}

void keepSongTag(const SmTag& tag, Simfile& file, LineLog& log) {
    for (const auto& [name, member] : kSongTags) {
        if (!tag.is(name)) continue;
        file.*member = tag.text;
        file.hasKnownTag = true;
        if (!isUtf8(tag.text)) log.warn(tag.text.data(), kNotUtf8Warning);
    }
    keepTimingTag(tag, file.kind, file.timing);
}

void keepBrokenChart(const char* line, std::string_view warningKey, Simfile& file, LineLog& log) {
    if (!file.brokenChart) file.brokenChart = line;
    log.warn(line, warningKey);
}

void keepChart(SmChartTags chart, const char* line, Simfile& file, LineLog& log) {
    if (equalsIgnoringCase(chart.style, "dance-single")) {
        file.charts.push_back(std::move(chart));
    } else if (chart.style.empty()) {
        keepBrokenChart(line, "stepmania.no_style", file, log);
    } else if (file.otherStyles.size() < kMostStylesNamed &&
               std::ranges::count(file.otherStyles, chart.style) == 0) {
        file.otherStyles.push_back(chart.style);
    }
}

}  // namespace

Simfile splitSimfile(std::string& text, SimfileKind kind, LineLog& log) {
    Simfile file{.kind = kind};
    std::optional<SmChartTags> open;
    const char* openedAt = nullptr;
    SmTagReader reader(text);
    for (SmTag tag; file.charts.size() <= kMostSimfileCharts && reader.next(tag);) {
        const bool notes = tag.is("NOTES") || tag.is("NOTES2");
        const auto& fields = tag.fields;
        if (notes && open) {
            open->notes = fields[0];
            keepChart(std::move(*open), openedAt, file, log);
            open.reset();
        } else if (open) {
            for (const auto& [name, member] : kChartTags) {
                if (tag.is(name)) (*open).*member = tag.text;
            }
            keepTimingTag(tag, kind, open->timing);
        } else if (notes && kind == SimfileKind::Ssc) {
            keepBrokenChart(tag.name.data(), "stepmania.no_notedata", file, log);
        } else if (notes && tag.fieldCount < fields.size()) {
            keepBrokenChart(tag.name.data(), "stepmania.few_fields", file, log);
        } else if (notes) {
            keepChart({.style = fields[0],
                       .difficulty = fields[2],
                       .meter = fields[3],
                       .description = fields[1],
                       .notes = fields[5]},
                      tag.name.data(), file, log);
        } else if (kind == SimfileKind::Ssc && tag.is("NOTEDATA")) {
            open.emplace();
            openedAt = tag.name.data();
        } else {
            keepSongTag(tag, file, log);
        }
    }
    if (open) keepBrokenChart(openedAt, "stepmania.no_notes", file, log);
    return file;
}

double smNumber(std::string_view text, LineLog& log) {
    std::string_view rest = text;
    const std::optional<double> number = takeNumber(rest);
    if (!rest.empty()) {
        log.warn(text.data(), number ? "stepmania.trailing_text" : "stepmania.bad_number");
    }
    return std::clamp(number.value_or(0), -kLargestSmNumber, kLargestSmNumber);
}

}  // namespace koolkey
