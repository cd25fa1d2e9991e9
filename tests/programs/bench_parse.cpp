// bench_parse FOLDER [OTHERS]: how fast the .osu files in a folder are parsed from memory, what else the song
// scan works out as a multiple of that, and how the time grows from a map of 3,000 notes and timing points to
// one of 30,000. The other formats are timed on their files in OTHERS, or if it has none, on a made-up chart.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>

#include "base/json.h"
#include "base/text.h"
#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "chart/patterns.h"
#include "chart/stars.h"
#include "support/standard_files.h"

using namespace koolkey;

namespace {

constexpr int kRounds = 9;

// The least of several rounds for each map, which leaves out what other programs took.
template <class Work>
double leastSeconds(Work work) {
    std::chrono::duration<double> least = std::chrono::hours(1);
    for (int round = 0; round < kRounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        least = std::min<std::chrono::duration<double>>(least, std::chrono::steady_clock::now() - start);
    }
    return least.count();
}

// In processor time, since a large map outlasts a time slice on a busy machine.
double clocksToLoad(int notesAndPoints) {
    const std::string text = test::busyMapText(notesAndPoints);
    const int rounds = 600'000 / notesAndPoints;
    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round) starRating(*parseOsu(text));
    return static_cast<double>(std::clock() - start) / rounds;
}

// A stream of sixteenth notes, written as each game's editor would.
std::string madeUpChart(std::string_view format) {
    constexpr int kNotes = 2000;
    std::string notes;
    for (int i = 0; i < kNotes; ++i) {
        const int lane = i * 3 % kLaneCount;
        if (format == "qua") {
            notes += "- StartTime: " + std::to_string(100 * i) + "\n  Lane: " + std::to_string(lane + 1) +
                     "\n  KeySounds: []\n";
        } else if (format == "mc") {
            notes += (i > 0 ? "," : "") + std::string(R"({"beat":[)") + std::to_string(i / 4) + ',' +
                     std::to_string(i % 4) + R"(,4],"column":)" + std::to_string(lane) + '}';
        } else {
            if (i > 0 && i % 16 == 0) notes += ",  // measure " + std::to_string(i / 16) + "\r\n";
            notes += std::string("0000\r\n").replace(static_cast<std::size_t>(lane), 1, "1");
        }
    }
    if (format == "qua") return "Mode: Keys4\nTimingPoints:\n- Bpm: 150\nHitObjects:\n" + notes;
    if (format == "sm") return "#BPMS:0=150;#NOTES:dance-single::Hard:9::\r\n" + notes + ';';
    if (format == "ssc") return "#BPMS:0=150;#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:\r\n" + notes + ';';
    return R"({"meta":{"mode":0,"mode_ext":{"column":4}},"time":[{"beat":[0,0,1],"bpm":150}],"note":[)" +
           notes + "]}";
}

void addSpeedOfFormat(const std::string& name, const Folder& others, double osuSpeed, JsonWriter& json) {
    const ChartFormat& format = formatToTry('.' + name);
    int files = 0;
    double megabytes = 0;
    double seconds = 0;
    const auto measure = [&](const std::string& bytes) {
        if (!format.read(bytes).front().chart) return false;
        megabytes += static_cast<double>(bytes.size()) / 1e6;
        seconds += leastSeconds([&] { format.read(bytes); });
        return true;
    };
    for (const Folder::File& file : others.files()) {
        if (formatOfFile(file.name) != &format) continue;
        if (const Result<std::string> bytes = file.read(kLargestMapBytes); bytes && measure(*bytes)) ++files;
    }
    if (files == 0) measure(madeUpChart(name));
    json.field(name + "_files", files).field(name + "_mb_per_s", megabytes / seconds);
    json.field(name + "_to_osu", megabytes / seconds / osuSpeed);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        std::fputs("Usage: bench_parse FOLDER [OTHERS]\n", stderr);
        return 2;
    }
    const Folder folder = Folder::onDisk(test::standardFiles(), pathFromUtf8(argv[1]));
    int maps = 0;
    double megabytes = 0;
    double parseSeconds = 0;
    double starSeconds = 0;
    double patternSeconds = 0;
    double allStarSeconds = 0;
    double keySeconds = 0;
    double worstPatternsToParse = 0;
    for (const Folder::File& file : folder.files()) {
        if (!endsWithIgnoringCase(file.name, ".osu")) continue;
        const Result<std::string> bytes = file.read(kLargestMapBytes);
        const Result<Chart> chart = bytes ? parseOsu(*bytes) : bytes.error();
        if (!chart) continue;
        ++maps;
        megabytes += static_cast<double>(bytes->size()) / 1e6;
        const double parsing = leastSeconds([&] { static_cast<void>(parseOsu(*bytes)); });
        const double finding = leastSeconds([&] { findPatterns(*chart); });
        parseSeconds += parsing;
        patternSeconds += finding;
        worstPatternsToParse = std::max(worstPatternsToParse, finding / parsing);
        allStarSeconds += leastSeconds([&] { starsAtAllRates(*chart); });
        keySeconds += leastSeconds([&] { mapKeyOf(*bytes); });
        starSeconds += leastSeconds([&] { starRating(*chart); });
    }
    if (maps == 0) {
        std::fputs("The folder has no playable maps.\n", stderr);
        return 1;
    }
    JsonWriter json;
    json.beginObject().field("maps", maps).field("megabytes", megabytes);
    json.field("mb_per_s", megabytes / parseSeconds).field("stars_ms_per_map", 1000 * starSeconds / maps);
    json.field("patterns_to_parse", patternSeconds / parseSeconds);
    json.field("patterns_to_parse_max", worstPatternsToParse);
    json.field("stars_at_all_rates_to_parse", allStarSeconds / parseSeconds);
    json.field("key_to_parse", keySeconds / parseSeconds);
    const Folder others = argc == 3 ? Folder::onDisk(test::standardFiles(), pathFromUtf8(argv[2])) : Folder();
    for (const char* name : {"sm", "ssc", "qua", "mc"})
        addSpeedOfFormat(name, others, megabytes / parseSeconds, json);
    json.field("tenfold_map_time_ratio", clocksToLoad(30'000) / clocksToLoad(3000));
    std::puts(json.endObject().text().c_str());
    return 0;
}
