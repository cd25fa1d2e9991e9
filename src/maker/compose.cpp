#include "maker/compose.h"

#include "base/message.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/generated.h"
#include "chart/tempo_map.h"
#include "charting/rows.h"
#include "maker/listening/best.h"

namespace koolkey {
namespace {

constexpr std::size_t kLongestSongStemBytes = 56;
constexpr Millis kShortestBreakGapMs = 5000;
constexpr Millis kBreakMarginMs = 1000;
constexpr Millis kPreviewSpanMs = 15'000;

// Writes at most two decimals, and none that are 0.
std::string shortFigure(double value) {
    std::string text = formatFixed(value, 2);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

// A map's name is part of its file, so it is the same in every language.
std::string composedName(std::string_view level, const Recipe& recipe, const SongAnalysis& analysis) {
    std::string how;
    const auto add = [&](std::string_view part) { how.append(how.empty() ? "" : ", ").append(part); };
    if (recipe.lean) add(patternName(*recipe.lean));
    if (analysis.steady && !analysis.timedByMapper) {
        if (recipe.bpm > 0) {
            add(shortFigure(recipe.bpm) + " BPM");
        } else if (recipe.tempo != TempoChoice::AsHeard) {
            add(recipe.tempo == TempoChoice::Double ? "double tempo" : "half tempo");
        }
    }
    if (recipe.noHolds) add("no holds");
    if (recipe.shortCut) add("short");
    if (recipe.take != 1) add("take " + std::to_string(recipe.take));
    return (recipe.rating > 0 ? "Rating " + shortFigure(recipe.rating) : std::string(level)) +
           (how.empty() ? "" : " (" + how + ')');
}

Warnings warningsAbout(double rating, const Recipe& recipe, const SongAnalysis& analysis) {
    constexpr double kRatingLeeway = 0.1;
    constexpr double kLeastConfidence = 0.2;
    Warnings warnings;
    if (recipe.rating > 0 && std::abs(rating / recipe.rating - 1) > kRatingLeeway) {
        const std::string asked = shortFigure(recipe.rating);
        warnings.push_back(rating < recipe.rating
                               ? msg("maker.rating_too_high", asked, formatFixed(rating, 1))
                               : msg("maker.rating_missed", asked, formatFixed(rating, 1)));
    }
    if (recipe.bpm > 0 && analysis.confidence < kLeastConfidence)
        warnings.push_back(msg("maker.bpm_does_not_fit", shortFigure(recipe.bpm)));
    return warnings;
}

// Finds the start of the busiest stretch, which is usually a chorus.
Millis previewTimeOf(const std::vector<OsuDraft::Key>& keys) {
    listening::Best<Millis> busiest;
    for (std::size_t first = 0, end = 0; first < keys.size(); ++first) {
        while (end < keys.size() && keys[end].start < keys[first].start + kPreviewSpanMs) ++end;
        busiest.offer(keys[first].start, static_cast<double>(end - first));
    }
    return busiest.candidate;
}

ChartInfo composedInfo(const SongNames& names) {
    const auto either = [](const std::string& first, const std::string& second) {
        const std::string line = osuLineOf(first);
        return line.empty() ? osuLineOf(second) : line;
    };
    return {.title = either(names.title, names.titleUnicode),
            .titleUnicode = either(names.titleUnicode, names.title),
            .artist = either(names.artist, names.artistUnicode),
            .artistUnicode = either(names.artistUnicode, names.artist),
            .creator = std::string(kGeneratedCreator),
            .tags = std::string(kGeneratedTag),
            .audioFile = names.audioFile,
            .backgroundFile = names.coverFile};
}

// Fills in what follows from the keys: breaks, and velocities that keep the scroll even at every tempo.
void finishDraft(OsuDraft& draft) {
    Millis lastEnd = draft.keys.front().end;
    for (const OsuDraft::Key& key : draft.keys) {
        if (key.start - lastEnd >= kShortestBreakGapMs) {
            draft.breaks.push_back({lastEnd + kBreakMarginMs, key.start - kBreakMarginMs});
        }
        lastEnd = std::max(lastEnd, key.end);
    }
    TempoMap map;
    for (const OsuDraft::Tempo& tempo : draft.tempos) map.addTempo({tempo.time, tempo.beatMs});
    const double mainBeatMs = 60'000 / map.mainBpm(lastEnd);
    for (OsuDraft::Tempo& tempo : draft.tempos) {
        if (std::abs(tempo.beatMs - mainBeatMs) > 0.001) tempo.velocity = tempo.beatMs / mainBeatMs;
    }
}

}  // namespace

Result<std::vector<ComposedMap>> composeMaps(const SongAnalysis& analysis, const SongNames& names,
                                             const Recipe& recipe) {
    charting::CueSheet sheet = charting::cueSheetOf(analysis);
    if (recipe.shortCut) charting::cutShort(sheet);
    std::vector<charting::LevelChart> charts = charting::chartsFor(sheet, recipe);
    if (charts.empty()) return Error{msg("maker.too_few_sounds")};

    ChartInfo info = composedInfo(names);
    info.previewTime = previewTimeOf(charts.back().keys);
    std::vector<ComposedMap> maps;
    for (charting::LevelChart& chart : charts) {
        info.version = composedName(chart.level.name, recipe, analysis);
        OsuDraft draft{.info = info,
                       .overallDifficulty = chart.level.overallDifficulty,
                       .drainRate = chart.level.overallDifficulty,
                       .tempos = sheet.tempos,
                       .keys = std::move(chart.keys)};
        finishDraft(draft);
        Result<std::string> text = writeOsu(draft);
        if (!text) return text.error();
        maps.push_back({info.version, composedFileName(info), std::move(*text), chart.stars,
                        static_cast<int>(draft.keys.size()), chart.rating,
                        maps.empty() ? warningsAbout(chart.rating, recipe, analysis) : Warnings()});
    }
    return maps;
}

std::string composedFileName(const ChartInfo& info) {
    const std::string song = info.artist.empty() ? info.title : info.artist + " - " + info.title;
    return storableName(storablePrefix(song, kLongestSongStemBytes) + " (" + info.creator + ") [" +
                        storablePrefix(info.version, info.version.size() + 1) + "].osu");
}

}  // namespace koolkey
