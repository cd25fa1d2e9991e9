#include "maker/compose.h"

#include "base/storable_name.h"
#include "base/text.h"
#include "chart/tempo_map.h"
#include "charting/rows.h"
#include "maker/listening/best.h"

namespace koolkey {
namespace {

constexpr std::string_view kGeneratedCreator = "Koolkey";
constexpr std::string_view kGeneratedTag = "koolkey-generated";
constexpr std::size_t kLongestSongStemBytes = 56;
constexpr Millis kShortestBreakGapMs = 5000;
constexpr Millis kBreakMarginMs = 1000;
constexpr Millis kPreviewSpanMs = 15'000;

std::string composedName(std::string_view level, const ComposeOptions& options) {
    std::string how;
    const auto add = [&](std::string_view part) {
        if (!part.empty()) how.append(how.empty() ? "" : ", ").append(part);
    };
    if (options.lean) add(patternName(*options.lean));
    add(osuLineOf(options.remark));
    if (options.take != 1) add("take " + std::to_string(options.take));
    return std::string(level) + (how.empty() ? "" : " (" + how + ')');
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
                                             const ComposeOptions& options) {
    const charting::CueSheet sheet = charting::cueSheetOf(analysis);
    std::vector<charting::LevelChart> charts = charting::chartLevels(sheet, options.take, options.lean);
    if (charts.empty()) return Error{"There are too few sounds in it to make a map from."};

    ChartInfo info = composedInfo(names);
    info.previewTime = previewTimeOf(charts.back().keys);
    std::vector<ComposedMap> maps;
    for (charting::LevelChart& chart : charts) {
        info.version = composedName(chart.level.name, options);
        OsuDraft draft{.info = info,
                       .overallDifficulty = chart.level.overallDifficulty,
                       .drainRate = chart.level.overallDifficulty,
                       .tempos = sheet.tempos,
                       .keys = std::move(chart.keys)};
        finishDraft(draft);
        Result<std::string> text = writeOsu(draft);
        if (!text) return text.error();
        maps.push_back({info.version, composedFileName(info), std::move(*text), chart.stars,
                        static_cast<int>(draft.keys.size())});
    }
    return maps;
}

bool isGenerated(const ChartInfo& info) {
    return info.creator == kGeneratedCreator && containsText(info.tags, kGeneratedTag);
}

std::string composedFileName(const ChartInfo& info) {
    const std::string song = info.artist.empty() ? info.title : info.artist + " - " + info.title;
    return storableName(storablePrefix(song, kLongestSongStemBytes) + " (" + info.creator + ") [" +
                        storablePrefix(info.version, info.version.size() + 1) + "].osu");
}

}  // namespace koolkey
