#include "app/cli/inspect.h"

#include "base/files.h"
#include "chart/drill_text.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::vector<Inspection> inspected(const std::filesystem::path& path, InspectOptions options = {}) {
    options.files = &standardFiles();
    std::vector<Inspection> lines;
    Inspector(options, [&](const Inspection& line) { lines.push_back(line); }).inspect(path);
    return lines;
}

}  // namespace

TEST("inspect gives a map's figures and notes after rate and mirror") {
    const ScratchFolder scratch;
    writeAll(scratch / "곡.osu",
             mapText(holdLine(1, 1500, 2000) + tapLine(0, 1000) + tapLine(0, 1101) + "bad",
                     "[Metadata]\nTitle:\"A\\B\"\nTitleUnicode:other"));
    const Inspection plain = inspected(scratch / "곡.osu").at(0);
    CHECK(plain.ok && plain.json.find("\"notes\": [") == std::string::npos);
    CHECK_CONTAINS(plain.json,
                   R"(곡.osu", "ok": true, "title": "\"A\\B\"", "artist": "", "creator": "", "version": "", )"
                   R"("taps": 2, "holds": 1, "lane_counts": [2, 1, 0, 0], "first_ms": 1000, )"
                   R"("last_end_ms": 2000, "stars": 0.)");
    CHECK_CONTAINS(plain.json, R"("warnings": ["Line 10: )");
    CHECK_CONTAINS(inspected(scratch / "곡.osu", {{.rate = {200}, .mirror = true}, true}).at(0).json,
                   R"("notes": [[500, 500, 3], [551, 551, 3], [750, 1000, 2]]})");
}

TEST("inspect gives the rating and each stretch's pattern at the rate") {
    const ScratchFolder scratch;
    writeAll(scratch / "map.osu",
             mapText(DrillText().add("1 2 3 4", 150, 8).add("-", 150, 30).add("3", 75, 20).objects));
    const auto ratingAt = [&](Rate rate) {
        const std::string json = inspected(scratch / "map.osu", {{.rate = rate}}).at(0).json;
        return std::stod(json.substr(json.find(R"("rating": )") + 10));
    };
    CHECK_NEAR(ratingAt({200}) / ratingAt({}), 2, 1e-9);
    const std::string fast = inspected(scratch / "map.osu", {{.rate = {200}}}).at(0).json;
    CHECK_CONTAINS(fast, R"("pattern": "jack", "patterns": [{"pattern": "stream", "start_ms": 500, )"
                         R"("end_ms": 2050, "bpm": 300.0, "rating": )");
    CHECK_CONTAINS(fast,
                   R"("notes": 32}, {"pattern": "jack", "start_ms": 3600, "end_ms": 5500, "bpm": 150.0, )");
}

TEST("inspect searches folders in order, and says what is wrong with other paths") {
    const ScratchFolder scratch;
    for (const char* name : {"b.osu", "a/deep/z.OSU", "a/c.osu", "empty/song.ogg"})
        writeAll(scratch / name, "");
    const std::vector<Inspection> lines = inspected(scratch.path());
    REQUIRE(lines.size() == 3);
    CHECK_CONTAINS(lines[0].json, "c.osu");
    CHECK_CONTAINS(lines[1].json, "z.OSU");
    CHECK_CONTAINS(lines[2].json, "b.osu");

    for (const auto& [name, error] :
         {std::pair{"b.osu", "The file is empty."},
          {"none", "The file does not exist."},
          {"empty", "The folder has no .osu files, nor charts of other games."}}) {
        REQUIRE(inspected(scratch / name).size() == 1);
        const Inspection refused = inspected(scratch / name).front();
        CHECK(!refused.ok);
        CHECK_CONTAINS(refused.json, std::string(R"("ok": false, "error": ")") + error + "\"}");
    }
}

TEST("inspect gives an empty chart a line of its own, under its index") {
    const ScratchFolder scratch;
    writeAll(scratch / "song.sm",
             "#BPMS:0=120;\n#NOTES:dance-single::Easy:1::0000\n;\n#NOTES:dance-single::Hard:9::1000\n;\n");
    const std::vector<Inspection> lines = inspected(scratch / "song.sm");
    REQUIRE(lines.size() == 2);
    CHECK(!lines[0].ok && lines[1].ok);
    CHECK_CONTAINS(lines[0].json, R"("chart": 0, "format": "sm"})");
    CHECK_CONTAINS(lines[1].json, R"("chart": 1, "format": "sm", )");
}
