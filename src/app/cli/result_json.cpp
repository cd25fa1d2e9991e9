#include "app/cli/result_json.h"

#include "base/json.h"
#include "base/text.h"
#include "coach/play_advice.h"
#include "play/rulesets.h"

namespace koolkey {
namespace {

void writeResultCounts(JsonWriter& json, const Score& score) {
    json.key("counts").beginObject();
    for (int i = 0; i < kVerdictCount; ++i) {
        const auto verdict = static_cast<Verdict>(i);
        json.field(foldCase(verdictName(verdict)), score.count(verdict));
    }
    json.endObject();
}

void writeResultJudgements(JsonWriter& json, std::span<const Judgement> judgements) {
    constexpr std::array kParts{"tap", "head", "tail"};
    json.key("judgements").beginArray();
    for (const Judgement& judgement : judgements) {
        json.beginObject().field("note_ms", judgement.noteTime).field("lane", judgement.lane);
        json.field("part", kParts[static_cast<std::size_t>(judgement.part)]);
        json.field("result", foldCase(verdictName(judgement.verdict)));
        json.field("error_ms", judgement.error).endObject();
    }
    json.endArray();
}

void writeResultMods(JsonWriter& json, const Mods& mods) {
    json.key("mods").beginObject().field("rate", mods.rate.factor()).field("mirror", mods.mirror);
    json.field("random", mods.random).field("seed", mods.seed);
    json.field("no_scroll_changes", mods.noScrollChanges).field("no_holds", mods.noHolds);
    json.field("life_gauge", mods.lifeGauge).field("sudden_death", mods.suddenDeath);
    json.field("no_mines", mods.noMines).endObject();
}

void writePartFields(JsonWriter& json, const PartFigures& figures) {
    const auto ifAny = [](int count, double value) {
        return count > 0 ? std::optional(value) : std::nullopt;
    };
    json.field("judged", figures.score.judged());
    json.field("accuracy", ifAny(figures.score.judged(), figures.score.accuracy()));
    json.field("mean_ms", ifAny(figures.errors.count, figures.errors.mean));
    json.field("deviation_ms", ifAny(figures.errors.count, figures.errors.deviation));
    json.field("misses", figures.score.count(Verdict::Miss));
}

void writeHandFields(JsonWriter& json, const HandFigures& figures) {
    for (const Hand hand : kHands) {
        writePartFields(json.key(handName(hand)).beginObject(), figures.of(hand));
        json.endObject();
    }
}

void writeResultBreakdown(JsonWriter& json, const Performance& performance) {
    const Chart& played = performance.chart();
    const std::vector<PlacedJudgement> play =
        placeJudgements(played, findPatterns(played), performance.judgements());
    const PlayBreakdown breakdown = breakDownPlay(play);
    json.key("patterns").beginObject();
    for (const auto& [pattern, figures] : breakdown.patterns) {
        writePartFields(json.key(patternName(pattern)).beginObject(), figures.both);
        writeHandFields(json, figures);
        json.endObject();
    }
    writeHandFields(json.endObject().key("hands").beginObject(), breakdown.whole);
    json.endObject();
}

void writeResultAdvice(JsonWriter& json, const PlayAdvice& advice) {
    const std::vector<Finding>& findings = advice.findings;
    const std::optional<Pattern> weakest = weakestPattern(findings);
    json.field("weakest_pattern", weakest ? std::optional(patternName(*weakest)) : std::nullopt);
    json.field("finding",
               findings.empty() ? std::nullopt : std::optional(findingSentence(findings.front()).english()));
    json.key("advice").beginObject().field("kind", adviceKindName(advice.kind));
    json.field("text", advice.text.english()).endObject();
}

void writeResultRulesets(JsonWriter& json, const RulesetScores& scores) {
    json.key("rulesets").beginObject();
    for (const RulesetScore& score : scores) {
        json.key(score.jsonName).beginObject().field("accuracy", score.accuracy).key("counts").beginObject();
        for (const RulesetCount& verdict : score.counts) json.field(verdict.jsonName, verdict.count);
        json.endObject().endObject();
    }
    json.endObject();
}

void writeResultTiming(JsonWriter& json, const TimingSummary& timing) {
    constexpr std::array kKinds{"frame", "key_gap", "underrun", "clock_correction"};
    json.key("timing").beginObject().field("summary", timing.sentence);
    json.field("longest_key_gap_ms", timing.longestKeyGapMs).field("frames", timing.frames);
    json.field("frame_ms_p50", timing.frameMsP50).field("frame_ms_p99", timing.frameMsP99);
    json.field("frame_ms_max", timing.frameMsMax).field("underruns", timing.underruns);
    json.field("clock_corrections", timing.clockCorrections);
    json.field("largest_correction_ms", timing.largestCorrectionMs);
    json.field("judgements_affected", timing.judgementsAffected).field("stall_count", timing.stallCount);
    json.field("display_hz", timing.displayHz).field("frames_locked", timing.framesLocked);
    json.field("missed_refreshes", timing.missedRefreshes).field("buffer_ms", timing.bufferMs);
    json.key("stalls").beginArray();
    for (const Stall& stall : timing.stalls) {
        json.beginObject().field("kind", kKinds[static_cast<std::size_t>(stall.kind)]);
        json.field("time_ms", stall.time).field("length_ms", stall.ms).endObject();
    }
    json.endArray().endObject();
}

}  // namespace

std::string resultJson(const Chart& map, const Performance& performance, const OsuPlay* osu,
                       const TimingSummary* timing, std::span<const Stall> storedStalls) {
    const Score& score = performance.score();
    JsonWriter json;
    json.beginObject().field("score", score.total).field("accuracy", score.accuracy());
    json.field("grade", gradeName(score.grade())).field("max_combo", score.maxCombo);
    writeResultCounts(json, score);
    writeResultJudgements(json, performance.judgements());
    json.field("failed", performance.failed());
    writeResultMods(json, performance.mods());
    json.field("mines_hit", score.minesHit);
    writeResultBreakdown(json, performance);
    writeResultAdvice(
        json, adviseAfter(map, performance, timing ? std::span<const Stall>(timing->stalls) : storedStalls));
    writeResultRulesets(json, judgeByRulesets(map, performance, osu));
    if (timing) writeResultTiming(json, *timing);
    return json.endObject().text();
}

}  // namespace koolkey
