#include "app/cli/command_line.h"

#include "support/harness.h"

using namespace koolkey;

namespace {

Result<CommandLine> parsed(const std::vector<std::string>& arguments) {
    return parseCommandLine(arguments);
}

}  // namespace

TEST("options and paths come in any order") {
    const auto line =
        parsed({"--offset", "-20", "내 곡.osu", "--rate", "1.15", "--size", "800X600", "--fps", "0"});
    REQUIRE(line);
    CHECK_EQ(line->command, Command::Play);
    CHECK_EQ(line->paths.at(0), "내 곡.osu");
    CHECK_EQ(line->offsetMs, -20);
    CHECK_EQ(line->rate->percent, 115);
    CHECK_EQ(line->size->height, 600);
    CHECK_EQ(line->framesPerSecond, 0);
}

TEST("a snapshot takes a time and a file") {
    const auto line = parsed({"a.osu", "--snapshot", "-500", "out.png"});
    REQUIRE(line);
    CHECK_EQ(line->snapshotMs, -500.0);
    CHECK_EQ(line->outputFile, "out.png");
}

TEST("wrong usage names the option") {
    const std::vector<std::vector<std::string>> wrong = {{"--rate", "1.23"},
                                                         {"--rate", "2.05"},
                                                         {"--rate", "1e300"},
                                                         {"--rate"},
                                                         {"--size", "800"},
                                                         {"--fps", "-1"},
                                                         {"--judge", "auto"},
                                                         {"--inspect"},
                                                         {"--notes", "a.osu"},
                                                         {"--result", "r.json"},
                                                         {"--frobnicate"},
                                                         {"-v"},
                                                         {"--judge", "--mirror", "a.osu"},
                                                         {"--inspect", "--import", "a.osu"}};
    for (const auto& arguments : wrong) {
        const auto line = parsed(arguments);
        REQUIRE(!line);
        CHECK_CONTAINS(line.error().message, arguments[0]);
    }
}

TEST("command line: --make-maps takes a rating, a BPM, no holds and a short cut, within their limits") {
    const auto line =
        parsed({"--make-maps", "a.mp3", "out", "--rating", "12.5", "--bpm", "78", "--no-holds", "--short"});
    REQUIRE(line);
    CHECK(line->rating == 12.5 && line->bpm == 78.0 && line->noHolds && line->shortCut);
    for (const char* rating : {"1.9", "20.1", "nan", "hard"})
        CHECK(!parsed({"--make-maps", "a.mp3", "out", "--rating", rating}));
    CHECK(!parsed({"--make-maps", "a.mp3", "out", "--bpm", "0"}));
    CHECK(!parsed({"--make-maps", "a.mp3", "out", "--bpm", "120", "--tempo", "half"}));
    CHECK(!parsed({"--make-maps", "a.mp3", "out", "--no-holds", "--lean", "ln"}));
    CHECK(!parsed({"a.osu", "--rating", "5"}));
}
