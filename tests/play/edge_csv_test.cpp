#include "play/edge_csv.h"

#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("a keys file reads the same however it was saved") {
    for (const char* text : {"-5,0,1\n1150,3,0", "\xEF\xBB\xBFtime_ms,lane,down\r\n-5,0,1\r\n1150,3,0\r\n",
                             "\n -5 , 0 , 1 \r\r1150,3,0,,\n,,\n", "# mine\n\"-5\";\"0\";\"1\"\n1150.0;3;0",
                             "time_ms,,lane,down,note\n-5,,0,1,first\n1150,,3,0,", "-5\t0\t1\n1150\t3\t0",
                             "Lane,Down,Time (ms)\n0,1,-5\n3,0,1150"}) {
        const auto edges = parseEdgeCsv(text);
        CHECK(edges && *edges == std::vector{down(0, -5), up(3, 1150)});
    }
    CHECK(parseEdgeCsv("")->empty());
}

TEST("a fault in a keys file names its line and cause") {
    for (const auto& [text, message] :
         {std::pair{"1,0,1\n\n2,4,1", "Line 3: lane must be 0 to 3, not \"4\"."},
          {"1.5,0,1", "Line 1: time_ms must be a whole number"},
          {"1e12,0,1", "Line 1: time_ms"},
          {"#REF!,0,1", "Line 1: time_ms"},
          {"1O,0,1", "Line 1: time_ms"},
          {"1,0,2", "Line 1: down must be 1 or 0"},
          {"1,0", "Line 1: expected the three values"},
          {"1,104,0,1", "Line 1: expected the three values"},
          {"hello", "Line 1: expected the three values"},
          {"1,0,1\na,b,c", "Line 2: time_ms"},
          {"9,0,1\n8,0,0", "Line 2: the time goes back from 9 to 8"}}) {
        const auto edges = parseEdgeCsv(text);
        REQUIRE(!edges);
        CHECK_CONTAINS(edges.error().message, message);
    }
}

TEST("edges at the ends of time are judged without overflow") {
    const auto edges = parseEdgeCsv("-2147483647,0,1\n-2147483647,0,0\n2147483647,0,1");
    CHECK_EQ(judged(tapLine(0, 1000), *edges), "0:1000 Miss");
}

TEST("a mutated keys file is refused or in order") {
    const std::string clean = readAll(sourcePath("tests/samples/keys/short.csv"));
    constexpr std::string_view kBytes = "0123456789,;\t-.e\n\r\" #";
    std::mt19937 random(6);
    for (int round = 0; round < 2000; ++round) {
        std::string text = clean;
        for (int i = 0; i < 2; ++i) text[random() % text.size()] = kBytes[random() % kBytes.size()];
        const auto edges = parseEdgeCsv(text);
        CHECK(edges ? std::ranges::is_sorted(*edges, {}, &LaneEdge::time)
                    : edges.error().message.english().starts_with("Line "));
    }
}
