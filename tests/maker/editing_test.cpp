#include "maker/editing.h"

#include <algorithm>
#include <random>

#include "made_analysis.h"
#include "played_song.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

// Four bars of eighths, four of sixteenths and eight of eighths, from 400 ms at 150 BPM. The chords return
// after twelve.
const SongFeatures& editedSong() {
    static const auto features = [] {
        PlayedSong song(27000);
        song.band(song.band(song.band(400, 150, 4), 150, 4, {0, 0.25, 0.5, 0.75}), 150, 8);
        return song.features();
    }();
    return *features;
}

TEST("editing: a mapper's timing is kept to the fraction, whatever their lead and their gimmicks") {
    for (const double lead : {0.5, 19.5, 33.5}) {
        const SongAnalysis analysis =
            analyseSong(editedSong(), {.timing = {{9000, 0.001}, {400 - lead, 400}, {NAN, 300}}});
        REQUIRE(analysis.sections.size() == 1);
        CHECK_NEAR(analysis.leadMs, lead, 4);
        const auto notes = fillSpan(analysis, {}, {.span = {0, 20000}});
        CHECK(notes.size() > 60);
        for (const OsuDraft::Key& note : notes)
            CHECK_NEAR(std::remainder(note.start - 400 + lead, 100), 0, 0.501);
    }
}

TEST("editing: a mapper's moments are favoured") {
    AnalysisOptions options{.timing = {{381, 400}}};
    for (int beat = 0; beat < 64; ++beat) options.moments.push_back(581 + 400 * beat);
    const auto offBeats = [](const SongAnalysis& analysis) {
        return std::ranges::count_if(fillSpan(analysis, {}, {.span = {0, 20000}, .rating = 3}),
                                     [](const OsuDraft::Key& note) { return note.start % 400 == 181; });
    };
    CHECK(offBeats(analyseSong(editedSong(), options)) >
          10 + offBeats(analyseSong(editedSong(), {.timing = options.timing})));
}

TEST("editing: a fill keeps within its span and clear of the notes on either side") {
    const SongAnalysis analysis = analysisOf({.bars = 16});
    std::minstd_rand random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    for (int round = 0; round < 21; ++round) {
        const Millis from = 2000 + below(10000);
        const Millis to = from + 1500 + below(4000);
        const std::vector<OsuDraft::Key> around{{from - 900, from + 600, below(2)},
                                                {from - 1, from - 1, 2 + below(2)},
                                                {to + 1, to + 1, below(4)}};
        const auto notes =
            fillSpan(analysis, around, {{from, to}, 2.0 + below(18), kPatterns[round % 7], round + 1});
        CHECK(!notes.empty());
        for (const OsuDraft::Key& note : notes) {
            CHECK(note.start >= from && note.end <= to);
            for (const OsuDraft::Key& other : around) {
                CHECK(std::abs(note.start - other.start) >= 35);
                CHECK(note.lane != other.lane || note.start > other.end + 70 || note.end < other.start - 70);
            }
        }
    }
    CHECK(fillSpan(analysis, {}, {.span = {900'000, 901'000}}).empty());
}

TEST("editing: sounds are heard in map time, and a span's repeat is found") {
    const SongAnalysis analysis = analyseSong(editedSong(), {.timing = {{381, 400}}});
    const std::vector<HeardSound> sounds = heardSounds(editedSong(), analysis);
    CHECK(sounds.size() >= 120);
    for (const HeardSound& sound : sounds) CHECK_NEAR(std::remainder(sound.ms - 381, 100), 0, 8);
    CHECK(hasSoundAt(editedSong(), analysis, 781));
    CHECK(!hasSoundAt(editedSong(), analysis, 26500));
    const std::vector<MusicRepeat> repeats = repeatsOf(editedSong(), analysis, {381, 6781});
    REQUIRE(!repeats.empty());
    CHECK_NEAR(std::ranges::max(repeats, {}, &MusicRepeat::likeness).shiftMs, 19200, 0.01);
}

}  // namespace
}  // namespace koolkey::test
