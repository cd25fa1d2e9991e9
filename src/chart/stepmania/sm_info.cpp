#include "sm_info.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "chart/reading.h"

namespace koolkey {
namespace {

constexpr std::string_view kSmDifficulties[] = {"Beginner", "Easy", "Medium", "Hard", "Challenge", "Edit"};

constexpr std::pair<std::string_view, std::string_view> kOldSmDifficulties[] = {
    {"basic", "Easy"},      {"light", "Easy"},        {"another", "Medium"},   {"trick", "Medium"},
    {"standard", "Medium"}, {"difficult", "Medium"},  {"ssr", "Hard"},         {"maniac", "Hard"},
    {"heavy", "Hard"},      {"smaniac", "Challenge"}, {"expert", "Challenge"}, {"oni", "Challenge"},
};

std::string_view smDifficultyNamed(std::string_view word) {
    for (const std::string_view name : kSmDifficulties) {
        if (equalsIgnoringCase(word, name)) return name;
    }
    return {};
}

std::string_view smDifficultyOf(const SmChartTags& chart, SimfileKind kind) {
    std::string_view name = smDifficultyNamed(chart.difficulty);
    if (kind == SimfileKind::Sm) {
        for (const auto& [old, current] : kOldSmDifficulties) {
            if (equalsIgnoringCase(chart.difficulty, old)) name = current;
        }
        const bool harder = equalsIgnoringCase(chart.description, "smaniac") ||
                            equalsIgnoringCase(chart.description, "challenge");
        if (name == "Hard" && harder) return "Challenge";
    }
    if (name.empty()) name = smDifficultyNamed(chart.description);
    if (!name.empty()) return name;
    std::string_view written = chart.meter;
    const double meter = std::trunc(takeNumber(written).value_or(0));
    if (meter == 1) return "Beginner";
    return meter <= 3 ? "Easy" : (meter <= 6 ? "Medium" : "Hard");
}

std::string firstGiven(std::string_view wanted, std::string_view otherwise) {
    return oneLine(wanted.empty() ? otherwise : wanted);
}

// A Latin form is better than an original that cannot be read.
std::string originalForm(std::string_view original, std::string_view latin) {
    return isUtf8(original) ? firstGiven(original, latin) : firstGiven(latin, original);
}

}  // namespace

ChartInfo describeSimfile(const Simfile& file, LineLog& log) {
    ChartInfo info{.title = firstGiven(file.titleTranslit, file.title),
                   .artist = firstGiven(file.artistTranslit, file.artist),
                   .artistUnicode = originalForm(file.artist, file.artistTranslit),
                   .creator = oneLine(file.credit),
                   .tags = oneLine(file.genre),
                   .audioFile = oneLine(file.music, kLongestFileName),
                   .backgroundFile = oneLine(file.background, kLongestFileName),
                   .musicStart = {.mp3 = Mp3Zero::StepMania}};
    // A remix often differs from its original by the subtitle alone.
    const std::string subtitle = firstGiven(file.subtitleTranslit, file.subtitle);
    if (info.title.empty()) {
        info.tags = joinWords(info.tags, subtitle);
    } else {
        info.title = joinWords(info.title, subtitle);
        info.titleUnicode = joinWords(originalForm(file.title, file.titleTranslit),
                                      originalForm(file.subtitle, file.subtitleTranslit));
    }
    // Editors write 0 until a preview is chosen.
    const double previewMs = 1000 * smNumber(file.sampleStart, log);
    if (previewMs > 0)
        info.previewTime = static_cast<Millis>(std::lround(std::min(previewMs, kLatestMapTime)));
    return info;
}

void describeSmChart(const SmChartTags& chart, ChartInfo& info) {
    if (!chart.music.empty()) info.audioFile = oneLine(chart.music, kLongestFileName);
    for (const std::string_view words : {chart.credit, chart.description, chart.name}) {
        info.tags = joinWords(std::move(info.tags), oneLine(words));
    }
}

std::string authorOfSmChart(const SmChartTags& chart) {
    for (const std::string_view words : {chart.credit, chart.description}) {
        const auto isOldName = [words](const auto& names) { return equalsIgnoringCase(words, names.first); };
        // StepMania's editor fills the description with these.
        const bool filler = equalsIgnoringCase(words, "Blank") || words.starts_with("Copied from");
        if (!words.empty() && !filler && smDifficultyNamed(words).empty() &&
            std::ranges::none_of(kOldSmDifficulties, isOldName))
            return oneLine(words);
    }
    return "";
}

std::vector<std::string> nameSmCharts(const Simfile& file) {
    std::vector<std::string> plain;
    plain.reserve(file.charts.size());
    for (const SmChartTags& chart : file.charts) plain.emplace_back(smDifficultyOf(chart, file.kind));
    std::vector<std::string> described = plain;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const SmChartTags& chart = file.charts[i];
        const std::string more =
            firstGiven(chart.description, chart.name.empty() ? chart.credit : chart.name);
        if (std::ranges::count(plain, plain[i]) > 1 && !more.empty()) described[i] += " (" + more + ')';
        const auto earlier = std::ranges::count(std::span(described).first(i), described[i]);
        names.push_back(earlier == 0 ? described[i] : described[i] + ' ' + std::to_string(earlier + 1));
    }
    return names;
}

}  // namespace koolkey
