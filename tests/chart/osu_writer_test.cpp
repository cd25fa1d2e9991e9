#include <random>

#include "base/text.h"
#include "chart/parse_osu.h"
#include "chart/rewritten.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string awkwardName(std::mt19937& random) {
    constexpr std::array<std::string_view, 14> kPieces{"a",
                                                       " ",
                                                       ":",
                                                       ",",
                                                       "//",
                                                       "\"",
                                                       "\r\n",
                                                       "\n[HitObjects]\n64,192,5,1,0\n",
                                                       "\nMode: 0\n",
                                                       "夜",
                                                       "\xFF",
                                                       "$x",
                                                       std::string_view("\0", 1),
                                                       "\xE2\x80\xA8"};
    std::string name = "n";
    for (auto pieces = random() % 6; pieces > 0; --pieces) name += kPieces[random() % kPieces.size()];
    return name;
}

OsuDraft randomOsuDraft(std::mt19937& random) {
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    OsuDraft draft;
    ChartInfo& info = draft.info;
    for (std::string* name : {&info.title, &info.titleUnicode, &info.artist, &info.artistUnicode,
                              &info.creator, &info.version, &info.source, &info.tags}) {
        *name = awkwardName(random);
    }
    info.audioFile = below(4) == 0 ? "" : "夜, a: song.mp3";
    info.backgroundFile = below(4) == 0 ? "" : "a cover [1].jpg";
    info.leadIn = below(3000);
    info.previewTime = below(9000) - 1;
    for (int time = -below(500); time < 20'000; time += 3000 + below(9000)) {
        draft.tempos.push_back({static_cast<double>(time), 250 + below(100'000) / 317.0, 3 + below(3)});
    }
    draft.breaks = {{below(1000), 1000 + below(1000)}};
    PerLane<Millis> freeFrom{};
    for (Millis time = below(100); time < 30'000; time += below(3) * below(400)) {
        const int lane = below(kLaneCount);
        if (time < freeFrom[lane]) continue;
        draft.keys.push_back({time, time + below(2) * below(900), lane});
        freeFrom[lane] = draft.keys.back().end + 1;
    }
    return draft;
}

Chart readBackOsu(const OsuDraft& draft) {
    const Result<std::string> text = writeOsu(draft);
    REQUIRE(text);
    const Result<Chart> chart = parseOsu(*text);
    REQUIRE(chart);
    CHECK(chart->warnings.empty());
    return *chart;
}

}  // namespace

TEST("osu writer: what is written reads back the same, whatever the names hold") {
    std::mt19937 random(15);
    for (int round = 0; round < 40; ++round) {
        const OsuDraft draft = randomOsuDraft(random);
        const Chart chart = readBackOsu(draft);
        CHECK(draftKeysOf(chart) == draft.keys);
        CHECK(chart.breaks == draft.breaks);
        CHECK_EQ(writtenInfoOf(chart.info), writtenInfoOf(draft.info));
        for (const OsuDraft::Tempo& tempo : draft.tempos) {
            const auto bar = std::ranges::find(chart.barLines, tempo.time, &BarLine::time);
            REQUIRE(chart.barLines.end() - bar > 1);
            CHECK_NEAR(bar[1].time - bar[0].time, tempo.meter * tempo.beatMs, 1e-6);
        }
    }
}

TEST("osu writer: a name is one line of valid text") {
    CHECK_EQ(osuLineOf(" a\r\nb\tc\xC2\x85"
                       "d\xFF 夜 "),
             "a  b c d\xEF\xBF\xBD 夜");
}

TEST("osu writer: the file has osu!'s sections in their order, and its line ends") {
    const std::string text = *writeOsu({.info = {.backgroundFile = "bg.jpg"},
                                        .overallDifficulty = 7.5,
                                        .tempos = {{-19, 1000 / 3.0}, {981, 500, 3, 1.25}},
                                        .keys = {{314, 314, 0}, {981, 1481, 3}}});
    std::string sections;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with('[')) sections += line;
    }
    CHECK(text.starts_with("osu file format v14\r\n"));
    CHECK_EQ(sections, "[General][Editor][Metadata][Difficulty][Events][TimingPoints][HitObjects]");
    CHECK_EQ(std::ranges::count(text, '\r'), std::ranges::count(text, '\n'));
    CHECK_CONTAINS(text, "\nOverallDifficulty:7.5\r");
    CHECK_CONTAINS(text, "\n0,0,\"bg.jpg\",0,0\r");
    CHECK_CONTAINS(text,
                   "\n-19,333.333333333333,4,2,0,35,1,0\r\n981,500,3,2,0,35,1,0\r\n981,-80,3,2,0,35,0,0\r");
    CHECK(text.ends_with("\n64,192,314,1,0,0:0:0:0:\r\n448,192,981,128,0,1481:0:0:0:0:\r\n"));
}

TEST("osu writer: a file name that the format cannot spell is refused") {
    for (const char* name : {"a//b.mp3", "a\"b.jpg", "a\nMode: 0", " a.mp3"}) {
        CHECK(!writeOsu({.info = {.audioFile = name}}));
        CHECK(!writeOsu({.info = {.backgroundFile = name}}));
    }
}
