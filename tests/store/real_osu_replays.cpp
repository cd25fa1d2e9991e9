#include <algorithm>
#include <map>

#include "archive/lzma.h"
#include "base/text.h"
#include "chart/parse_osu.h"
#include "play/rulesets.h"
#include "store/osr_sketch.h"
#include "store/osu/osr.h"
#include "store/osu/osu_score.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

using RecordedRow = std::map<std::string, std::string>;
using SixCounts = std::array<int, kRulesetVerdictCount>;

std::string realReplayFile(const std::string& name) {
    return readAll(realPath("../replays/" + name));
}

std::vector<RecordedRow> recordedRows(const std::string& table) {
    const std::string text = realReplayFile(table);
    std::string_view rest = text;
    const std::vector<std::string_view> names = split(takeLine(rest), '\t');
    std::vector<RecordedRow> rows;
    while (!rest.empty()) {
        const std::vector<std::string_view> cells = split(takeLine(rest), '\t');
        RecordedRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) row[std::string(names[i])] = cells[i];
    }
    return rows;
}

SixCounts recordedCounts(const RecordedRow& row, const std::string& prefix, std::string_view endings) {
    SixCounts counts{};
    std::ranges::transform(split(endings, ' '), counts.begin(), [&](std::string_view ending) {
        return std::stoi(row.at(prefix + std::string(ending)));
    });
    return counts;
}

SixCounts judgedCounts(const RulesetScore& score) {
    SixCounts counts{};
    std::ranges::transform(score.counts, counts.begin(), &RulesetCount::count);
    return counts;
}

RulesetScores rulesetsOfOsr(const Osr& osr, const Chart& map) {
    return judgeByRulesets(map, judgeRecordedPlay(map, osr.mods, osr.edges()).performance, osr.play.get());
}

// Lanes are independent, so four of them can be judged as a map of their own.
Chart halfOfSevenKeyMap(std::string_view text, int firstLane) {
    const std::size_t objects = text.find("[HitObjects]");
    std::string half = std::string(text.substr(0, objects)) + "[Difficulty]\nCircleSize:4\n[HitObjects]\n";
    for (text.remove_prefix(objects); !text.empty();) {
        const std::string_view line = takeLine(text);
        const std::optional<std::int64_t> x = parseInteger(line.substr(0, line.find(',')));
        const std::int64_t lane = x ? *x * 7 / 512 - firstLane : -1;
        if (lane >= 0 && lane < kLaneCount)
            half += std::to_string(64 + 128 * lane) + std::string(line.substr(line.find(','))) + '\n';
    }
    return *parseOsu(half);
}

Osr halfOfSevenKeyOsr(std::string_view file, int firstLane) {
    FieldReader in(file);
    OsrSketch half{.mods = readOsuScore(in).mods};
    const std::string frames = *unpackLzma(readOsuStream(in), kLargestOsrFramesBytes);
    int unwritten = 0;
    int written = 0;
    for (const std::string_view frame : split(frames, ',')) {
        const std::vector<std::string_view> parts = split(frame, '|');
        if (parts.size() < 2 || parts[0] == "-12345") continue;
        unwritten += static_cast<int>(*parseInteger(parts[0]));
        const int keys = static_cast<int>(*parseInteger(parts[1]) % 128 >> firstLane & 15);
        if (std::exchange(written, keys) != keys)
            half.frames += std::to_string(std::exchange(unwritten, 0)) + '|' + std::to_string(keys) + "|0|0,";
    }
    return *parseOsr(half.bytes());
}

}  // namespace

REAL_TEST("osu! replays: the rulesets give what the games recorded") {
    int stablePlays = 0;
    int exact = 0;
    std::map<std::string, Chart> maps;
    for (const RecordedRow& row : recordedRows("expected.tsv")) {
        const std::string& mapName = row.at("osu");
        if (!maps.contains(mapName)) maps[mapName] = *parseOsu(realReplayFile(mapName));
        const Result<Osr> osr = parseOsr(realReplayFile(row.at("osr")));
        REQUIRE(osr);
        const auto [stable, lazer, quaver, etterna] = rulesetsOfOsr(*osr, maps[mapName]);
        const bool isStable = row.at("client") == "stable";
        stablePlays += isStable ? 1 : 0;
        exact +=
            isStable && judgedCounts(stable) == recordedCounts(row, "n_", "max 300 200 100 50 miss") ? 1 : 0;
        CHECK_NEAR((isStable ? stable : lazer).accuracy, std::stod(row.at("accuracy")), 0.05);
        CHECK(judgedCounts(quaver) == recordedCounts(row, "quaver_", "marv perf great good okay miss"));
        CHECK_NEAR(quaver.accuracy, std::stod(row.at("quaver_accuracy")), 0.001);
        CHECK_NEAR(lazer.accuracy, std::stod(row.at("unverified_lazer_accuracy")), 0.001);
        CHECK_NEAR(etterna.accuracy, std::stod(row.at("unverified_wife3_j4")), 0.001);
    }
    CHECK_EQ(stablePlays, 59);
    CHECK(exact >= 57);
}

REAL_TEST("osu! replays: those of seven keys are refused, and by halves they test HR, EZ and holds") {
    int exact = 0;
    for (const RecordedRow& row : recordedRows("seven-key/expected.tsv")) {
        const std::string file = realReplayFile("seven-key/" + row.at("osr"));
        const Result<Osr> whole = parseOsr(file);
        CHECK_CONTAINS(whole ? "" : whole.error().message.english(), "7-key");
        SixCounts counts{};
        for (const int firstLane : {0, 4}) {
            const Chart map = halfOfSevenKeyMap(realReplayFile("seven-key/" + row.at("osu")), firstLane);
            const SixCounts half = judgedCounts(rulesetsOfOsr(halfOfSevenKeyOsr(file, firstLane), map)[0]);
            std::ranges::transform(counts, half, counts.begin(), std::plus());
        }
        const SixCounts recorded = recordedCounts(row, "n_", "max 300 200 100 50 miss");
        exact += counts == recorded ? 1 : 0;
        for (std::size_t i = 0; i < counts.size(); ++i) CHECK_NEAR(counts[i], recorded[i], 3);
    }
    CHECK(exact >= 9);
}

REAL_TEST("osu! replays: real databases are read to their last byte") {
    for (const RecordedRow& row : recordedRows("scores-db/expected.tsv")) {
        const ScoresDb db = parseScoresDb(realReplayFile("scores-db/" + row.at("file")));
        REQUIRE(db.whole);
        CHECK_EQ(db.scores.size(), std::stoi(row.at("scores")));
        CHECK_EQ(std::ranges::count(db.scores, kOsuManiaMode, &OsuScore::mode),
                 std::stoi(row.at("mania_scores")));
        CHECK_EQ(std::ranges::find(db.scores, kOsuManiaMode, &OsuScore::mode)->replayName(),
                 row.at("first_mania_replay_name"));
    }
}
