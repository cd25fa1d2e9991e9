#include "maker/played_song.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

constexpr double kHeardWithinMs = 6;

const Onset* onsetHeardAt(const SongAnalysis& analysis, double ms) {
    const auto found = std::ranges::lower_bound(analysis.onsets, ms - kHeardWithinMs, {}, &Onset::ms);
    return found != analysis.onsets.end() && found->ms < ms + kHeardWithinMs ? &*found : nullptr;
}

// Of `count` evenly spaced times, those with an onset on the grid.
int placedOnsets(const SongAnalysis& analysis, double firstMs, double stepMs, int count) {
    int placed = 0;
    for (int i = 0; i < count; ++i) {
        const Onset* onset = onsetHeardAt(analysis, firstMs + i * stepMs);
        placed += onset && onset->place ? 1 : 0;
    }
    return placed;
}

// Also checks what song_analysis.h promises of every analysis.
SongAnalysis checkedAnalysis(const PlayedSong& song) {
    SongAnalysis analysis = song.heard();
    CHECK(std::ranges::is_sorted(analysis.onsets, {}, &Onset::ms));
    for (std::size_t i = 0; i < analysis.bars.size(); ++i) {
        CHECK_EQ(analysis.bars[i].endMs,
                 i + 1 < analysis.bars.size() ? analysis.bars[i + 1].startMs : analysis.lengthMs);
        CHECK(analysis.bars[i].group <= i);
    }
    for (const Onset& onset : analysis.onsets) {
        if (onset.place) CHECK_EQ(onset.ms, timeOf(analysis, *onset.place));
        for (const float share : {onset.salience, onset.attack, onset.height})
            CHECK(share >= 0 && share <= 1);
    }
    return analysis;
}

TEST("analysis: a band's tempo, beats and bar lines are found, at any sample rate") {
    for (const auto& [bpm, rate] : {std::pair{128.0, 8000}, {174.0, 48000}, {143.37, 11025}}) {
        PlayedSong song(700 + 6 * 240000 / bpm, rate);
        song.band(700, bpm, 6);
        const SongAnalysis analysis = checkedAnalysis(song);
        REQUIRE(analysis.sections.size() == 1);
        CHECK_NEAR(analysis.bpm, bpm, 0.15);
        // So bare a beat at 174 BPM could also be one of 87.
        CHECK(analysis.confidence > (bpm < 150 ? 0.7 : 0.2));
        CHECK_NEAR(std::remainder(analysis.sections[0].startMs - 700, 240000 / bpm), 0, kHeardWithinMs);
        CHECK_EQ(placedOnsets(analysis, 700, 30000 / bpm, 48), 48);
    }
}

TEST("analysis: half and double tempo keep the beats, and a quiet file is heard like a loud one") {
    PlayedSong song(10000);
    song.band(300, 150, 6);
    const auto features = song.features(0.02F);
    for (const auto& [choice, bpm] :
         {std::pair{TempoChoice::AsHeard, 150}, {TempoChoice::Half, 75}, {TempoChoice::Double, 300}}) {
        const SongAnalysis analysis = analyseSong(*features, {choice});
        CHECK_NEAR(analysis.bpm, bpm, 1e-6);
        CHECK_EQ(placedOnsets(analysis, 300, 200, 48), 48);
    }
}

TEST("analysis: a change of tempo starts a section at its bar line") {
    PlayedSong song(26000);
    const double changeMs = song.band(0, 140, 8);
    song.band(changeMs, 165, 8);
    const SongAnalysis analysis = checkedAnalysis(song);
    REQUIRE(analysis.sections.size() == 2);
    CHECK_NEAR(analysis.sections[0].bpm(), 140, 1e-6);
    CHECK_NEAR(analysis.sections[1].bpm(), 165, 1e-6);
    CHECK_NEAR(analysis.sections[1].startMs, changeMs, kHeardWithinMs);
}

TEST("analysis: the grid follows a cut") {
    PlayedSong song(24200);
    const double resumedMs = song.band(0, 160, 8) + 140;
    song.band(resumedMs, 160, 8);
    const SongAnalysis analysis = checkedAnalysis(song);
    CHECK_EQ(analysis.sections.size(), 2);
    CHECK_EQ(placedOnsets(analysis, 0, 375, 32), 32);
    CHECK_EQ(placedOnsets(analysis, resumedMs, 375, 32), 32);
}

TEST("analysis: triplets are placed where they are played, and only there") {
    PlayedSong song(16000);
    song.band(song.band(song.band(0, 150, 4), 150, 2, {0, 1.0 / 3, 2.0 / 3}), 150, 4);
    const SongAnalysis analysis = checkedAnalysis(song);
    CHECK_EQ(placedOnsets(analysis, 6400, 400.0 / 3, 24), 24);
    for (const Onset& onset : analysis.onsets) {
        if (onset.ms < 6400 || onset.ms > 9600) CHECK(onset.place && onset.place->tick % 12 == 0);
    }
}

TEST("analysis: a waltz has three beats in a bar, and swing is long then short") {
    PlayedSong waltz(14400);
    waltz.band(0, 150, 12, {0, 0.5}, 3);
    const SongAnalysis inThree = checkedAnalysis(waltz);
    REQUIRE(inThree.sections.size() == 1);
    CHECK_EQ(inThree.sections[0].beatsInBar, 3);

    PlayedSong swing(12000);
    swing.band(0, 120, 6, {0, 1.0 / 3, 0.5, 5.0 / 6});
    const SongAnalysis swung = checkedAnalysis(swing);
    const Onset* beforeBeat = onsetHeardAt(swung, 4000 - 500.0 / 6);
    REQUIRE(beforeBeat && beforeBeat->place);
    CHECK_EQ(beforeBeat->place->tick % kTicksPerBeat, 40);
}

TEST("analysis: a shuffle, triplets and a ballad are counted as their drummer counts them") {
    const std::vector<std::pair<double, std::vector<double>>> songs{
        {100, {0, 2.0 / 3}}, {132, {2.0 / 3}}, {116, {0, 1.0 / 3, 2.0 / 3}}, {78, {0, 0.5}}};
    for (const auto& [bpm, hats] : songs) {
        PlayedSong song(500 + 6 * 240000 / bpm, 8000);
        song.band(500, bpm, 6, hats);
        const SongAnalysis analysis = checkedAnalysis(song);
        REQUIRE(analysis.sections.size() == 1);
        CHECK_NEAR(analysis.bpm, bpm, 0.01);
        CHECK_NEAR(std::remainder(analysis.sections[0].startMs - 500, 60000 / bpm), 0, kHeardWithinMs);
        CHECK_EQ(placedOnsets(analysis, 500 + hats.back() * 60000 / bpm, 60000 / bpm, 24), 24);
    }
}

TEST("analysis: a player's BPM is kept on the beat, and one that does not fit has no confidence") {
    PlayedSong song(13000, 8000);
    song.band(300, 150, 8);
    const auto features = song.features();
    for (const double bpm : {75, 150, 300}) {
        const SongAnalysis analysis = analyseSong(*features, {.bpm = bpm});
        CHECK_NEAR(analysis.bpm, bpm, 1e-9);
        CHECK(analysis.confidence > 0.8);
        CHECK_NEAR(std::remainder(analysis.sections[0].startMs - 300, 400), 0, kHeardWithinMs);
    }
    CHECK(analyseSong(*features, {.bpm = 137}).confidence < 0.2);
}

TEST("analysis: the grid follows a ramp, between two tempos or throughout") {
    for (const int steadyBars : {10, 0}) {
        PlayedSong song(steadyBars > 0 ? 53000 : 22000, 8000);
        std::vector<double> barLines{song.band(200, 120, steadyBars)};
        for (int bar = 0; bar < 12; ++bar) barLines.push_back(song.band(barLines.back(), 123 + 3 * bar, 1));
        song.band(barLines.back(), 157, steadyBars);
        const SongAnalysis analysis = checkedAnalysis(song);
        int placed = 0;
        for (int bar = 0; bar < 12; ++bar)
            placed += placedOnsets(analysis, barLines[bar], (barLines[bar + 1] - barLines[bar]) / 8, 8);
        CHECK(placed >= 88);
    }
}

TEST("analysis: a roll of thirty-seconds has an onset for each stroke") {
    PlayedSong song(14000);
    song.band(0, 128, 7);
    for (int stroke = 0; stroke < 32; ++stroke) song.burst(7500 + stroke * 60000.0 / 128 / 8, 50, 0.4);
    CHECK_EQ(placedOnsets(checkedAnalysis(song), 7500, 60000.0 / 128 / 8, 32), 32);
}

TEST("analysis: a note that comes again is the same, and another is not") {
    PlayedSong song(3000);
    for (const auto& [ms, hertz] : {std::pair{300, 440}, {900, 440}, {1700, 587}}) song.note(ms, 200, hertz);
    const SongAnalysis analysis = checkedAnalysis(song);
    REQUIRE(onsetHeardAt(analysis, 900) && onsetHeardAt(analysis, 1700));
    CHECK(onsetHeardAt(analysis, 900)->sameness > 0.8);
    CHECK(onsetHeardAt(analysis, 1700)->sameness < 0.3);
}

TEST("analysis: the grid stays with a band that hurries and drags") {
    PlayedSong song(32000);
    std::vector<double> barLines{0};
    for (int bar = 0; bar < 20; ++bar)
        barLines.push_back(song.band(barLines.back(), 150 + 2 * std::sin(bar / 1.5), 1));
    const SongAnalysis analysis = checkedAnalysis(song);
    CHECK_NEAR(analysis.bpm, 150, 2.5);
    int placed = 0;
    for (int bar = 0; bar < 20; ++bar)
        placed += placedOnsets(analysis, barLines[bar], (barLines[bar + 1] - barLines[bar]) / 8, 8);
    CHECK(placed >= 150);
}

TEST("analysis: bars that repeat share a group, and a silent break has no onsets") {
    PlayedSong song(28800);
    song.band(song.band(song.band(0, 150, 4), 150, 8, {0, 0.25, 0.5, 0.75}) + 3200, 150, 4);
    const SongAnalysis analysis = checkedAnalysis(song);
    const auto groupAt = [&](double ms) {
        return std::ranges::upper_bound(analysis.bars, ms, {}, &HeardBar::endMs)->group;
    };
    REQUIRE(analysis.steady);
    CHECK_EQ(groupAt(2400), groupAt(24800));
    CHECK(groupAt(2400) != groupAt(8800));
    for (const Onset& onset : analysis.onsets) CHECK(onset.ms < 19210 || onset.ms > 22390);
}

TEST("analysis: sounds at random times have no steady beat, and each has an onset") {
    PlayedSong song(20000);
    std::minstd_rand random(2);
    std::vector<double> times{200};
    while (times.back() < 19000) times.push_back(times.back() + 120 + static_cast<double>(random() % 400));
    for (const double ms : times) song.burst(ms, 100, 0.4);
    const SongAnalysis analysis = checkedAnalysis(song);
    CHECK(!analysis.steady);
    CHECK(analysis.bars.empty());
    CHECK_EQ(analysis.onsets.size(), times.size());
    for (const double ms : times) CHECK(onsetHeardAt(analysis, ms));
}

TEST("analysis: a note rings and has a height, and a drum does not ring") {
    PlayedSong song(4000);
    song.note(300, 800, 300);
    song.burst(1500, 100, 0.4);
    song.note(2400, 400, 1200);
    const SongAnalysis analysis = checkedAnalysis(song);
    const Onset* low = onsetHeardAt(analysis, 300);
    const Onset* drum = onsetHeardAt(analysis, 1500);
    const Onset* high = onsetHeardAt(analysis, 2400);
    REQUIRE(low && drum && high);
    CHECK_NEAR(low->sustainMs, 800, 50);
    CHECK_NEAR(high->sustainMs, 400, 50);
    CHECK_EQ(drum->sustainMs, 0);
    CHECK(low->height < high->height);
}

TEST("analysis: silence, steady noise and the briefest files have no beat and no onsets") {
    for (const double lengthMs : {0, 1, 30, 8000}) {
        for (const double level : {0.0, 0.3}) {
            PlayedSong song(lengthMs);
            song.hiss(level);
            const SongAnalysis analysis = checkedAnalysis(song);
            CHECK(!analysis.steady);
            CHECK_EQ(analysis.onsets.size(), 0);
        }
    }
}

TEST("analysis: listening tells its progress, stops when told to, and refuses a song that is too long") {
    const PlayedSong song(4000);
    SignalDecoder music = song.decoder();
    double last = -1;
    CHECK(!listen(music, [&](double share) {
        CHECK(share > last);
        return (last = share) < 0.5;
    }));
    CHECK_NEAR(last, 0.5, 0.1);

    SignalDecoder endless(steadySignal(0), std::int64_t{60} * kLongestListeningMinutes * kMixRate + 1);
    const auto refused = listen(endless, [](double) { return true; });
    REQUIRE(!refused);
    CHECK_CONTAINS(refused.error().message, "60 minutes");
}

}  // namespace
}  // namespace koolkey::test
