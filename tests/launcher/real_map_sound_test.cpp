#include "app/stage/map_sound.h"
#include "audio/frames.h"
#include "audio/playback.h"
#include "base/text.h"
#include "chart/osu/osu.h"
#include "support/charts.h"
#include "support/harness.h"
#include "support/system.h"
#include "win32/acm.h"

namespace koolkey {
namespace {

// Goes through the song as a play would, without mixing.
void checkEverySoundLoads(LoadedSchedule& loaded) {
    SampleBank& bank = loaded.bank;
    for (const Cue& cue : loaded.schedule.cues) {
        const std::int64_t position = frameAt(cue.ms);
        while (bank.loadOneDue(position, position + framesIn(3000), acmCodecs())) continue;
        REQUIRE(bank[cue.sound].loaded());
        REQUIRE(std::cmp_less_equal(bank.loadedBytes(), 40 * kMegabyte));
    }
    for (const Message& warning : bank.takeWarnings()) CHECK_EQ(warning.english(), "");
    Decoder* music = loaded.music(acmCodecs());
    REQUIRE(music);
    MixBlock block;
    music->seek(music->length() / 2);
    CHECK_EQ(music->read(block), kBlockFrames);
}

}  // namespace

REAL_TEST("every real four-key map has its music and all its sounds") {
    int maps = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::realPath("sets"))) {
        const Folder set = Folder::onDisk(test::standardFiles(), entry.path());
        std::unique_ptr<LoadedSchedule> loaded;
        for (const Folder::File& file : set.files()) {
            if (!endsWithIgnoringCase(file.name, ".osu")) continue;
            const Result<Chart> chart = test::chartOf(chartInSet(set, file.name));
            if (!chart) continue;
            Warnings warnings;
            loaded = std::make_unique<LoadedSchedule>(
                mapSchedule(*chart, {}, set, {}, test::embedded().folder("resources/sounds"), warnings),
                loaded.get());
            for (const Message& warning : warnings) CHECK_EQ(warning.english(), "");
            CHECK(std::ssize(loaded->schedule.cues) >= chart->noteCount() + std::ssize(chart->samples));
            checkEverySoundLoads(*loaded);
            ++maps;
        }
    }
    CHECK(maps >= 8);
}

}  // namespace koolkey
