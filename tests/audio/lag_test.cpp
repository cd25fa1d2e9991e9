#include "audio/sync/lag.h"

#include <limits>
#include <random>

#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

using LagRows = std::vector<Millis>;

// Low, to keep the tests quick.
constexpr int kLagRate = 2000;

// On a grid, of which a quarter is left out at random.
LagRows unevenRows(std::size_t count, Millis step = 125, unsigned seed = 1) {
    std::mt19937 random(seed);
    LagRows rows;
    for (Millis ms = 200; rows.size() < count; ms += step) {
        if (random() % 4 != 0) rows.push_back(ms);
    }
    return rows;
}

LagRows movedRows(LagRows rows, Millis by) {
    for (Millis& row : rows) row += by;
    return rows;
}

struct DrumSong {
    int rate = kLagRate;
    double hitMs = 15;
    float hitLevel = 0.4F;
    float noiseLevel = 0;

    // A fading burst of noise at each of `hits`.
    AttackCurve curve(const LagRows& hits) const {
        std::mt19937 random(7);
        const auto noise = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
        const auto frameOf = [&](double ms) {
            return static_cast<std::size_t>(std::lround(ms * rate / 1000));
        };
        std::vector<float> sound(frameOf(hits.back() + 200));
        for (float& sample : sound) sample = noiseLevel * noise();
        const std::size_t frames = frameOf(hitMs);
        for (const Millis hit : hits) {
            for (std::size_t i = 0; i < frames; ++i) {
                const float fade = static_cast<float>(frames - i) / static_cast<float>(frames);
                sound[frameOf(hit) + i] += hitLevel * fade * noise();
            }
        }
        SignalDecoder music([&](std::int64_t frame) { return sound[frame]; }, std::ssize(sound), rate);
        auto made = AttackCurve::of(music, [](double) { return true; });
        REQUIRE(made);
        return std::move(*made);
    }
};

double lagOrNan(const AttackCurve& curve, const LagRows& rows) {
    return measureLag(curve, rows).value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

TEST("lag: hits that come N ms after their notes give N, anywhere in the range") {
    const LagRows hits = unevenRows(64);
    const AttackCurve curve = DrumSong{}.curve(hits);
    const double unmoved = lagOrNan(curve, hits);
    CHECK_NEAR(unmoved, 0, 1);
    for (const Millis lag : {kLeastLag + 1, -45, 19, 45, kGreatestLag - 1}) {
        CHECK_NEAR(lagOrNan(curve, movedRows(hits, -lag)), unmoved + lag, 0.01);
    }
}

TEST("lag: the sample rate does not matter") {
    const LagRows hits = unevenRows(32, 70);
    for (const int rate : {kLowestSampleRate, 11025, 44100}) {
        CHECK_NEAR(lagOrNan(DrumSong{.rate = rate}.curve(hits), movedRows(hits, -20)), 20, 1);
    }
}

TEST("lag: an attack is strongest at its start, at the highest rate too") {
    const AttackCurve curve = DrumSong{.rate = kHighestSampleRate}.curve({50});
    CHECK_EQ(curve.length(), 250);
    Millis strongest = 0;
    for (Millis ms = 0; ms < curve.length(); ++ms) {
        if (curve.at(ms) > curve.at(strongest)) strongest = ms;
    }
    CHECK_NEAR(strongest, 50, 1);
}

TEST("lag: clicks, long hits, faint hits, huge hits and hits in noise are timed by their start") {
    const LagRows hits = unevenRows(48);
    for (const DrumSong& song : {DrumSong{.rate = 8000, .hitMs = 1}, DrumSong{.rate = 8000, .hitMs = 100},
                                 DrumSong{.hitLevel = 0.003F}, DrumSong{.hitLevel = 1e30F},
                                 DrumSong{.rate = 8000, .noiseLevel = 0.1F}}) {
        CHECK_NEAR(lagOrNan(song.curve(hits), movedRows(hits, -20)), 20, 1);
    }
}

TEST("lag: the gaps in a dense chart tell its lag from the next subdivision") {
    const LagRows hits = unevenRows(160, 55);
    CHECK_NEAR(lagOrNan(DrumSong{}.curve(hits), movedRows(hits, -70)), 70, 1);
}

TEST("lag: a steady pulse is measured when only one of its beats is in range") {
    LagRows hits;
    for (Millis ms = 200; ms < 8000; ms += 125) hits.push_back(ms);
    CHECK_NEAR(lagOrNan(DrumSong{}.curve(hits), movedRows(hits, -20)), 20, 1);
}

TEST("lag: unsure when every subdivision sounds the same") {
    LagRows hits;
    for (Millis ms = 200; ms < 8000; ms += 80) hits.push_back(ms);
    CHECK(!measureLag(DrumSong{}.curve(hits), LagRows(hits.begin() + 8, hits.end() - 8)));
}

TEST("lag: a lag out of range is not taken for a subdivision, or for the range's end") {
    const LagRows hits = unevenRows(96);
    const AttackCurve curve = DrumSong{}.curve(hits);
    for (const Millis lag : {-250, -125, kLeastLag - 4, kGreatestLag + 4, 140, 375}) {
        CHECK(!measureLag(curve, movedRows(hits, -lag)));
    }
}

TEST("lag: unsure when the halves disagree") {
    const LagRows hits = unevenRows(64);
    const AttackCurve curve = DrumSong{}.curve(hits);
    const auto withLateHalf = [&](Millis by) {
        LagRows rows = hits;
        for (std::size_t i = rows.size() / 2; i < rows.size(); ++i) rows[i] += by;
        return rows;
    };
    CHECK_NEAR(lagOrNan(curve, withLateHalf(4)), -2, 3);
    for (const Millis by : {12, 25, 60}) CHECK(!measureLag(curve, withLateHalf(by)));
}

TEST("lag: unsure of silence, noise and another song") {
    const LagRows rows = unevenRows(64);
    CHECK(!measureLag(DrumSong{.hitLevel = 0}.curve(rows), rows));
    const AttackCurve noise = DrumSong{.hitLevel = 0, .noiseLevel = 0.5F}.curve(rows);
    const AttackCurve other = DrumSong{}.curve(unevenRows(80, 107, 2));
    for (unsigned seed = 3; seed < 13; ++seed) {
        CHECK(!measureLag(noise, unevenRows(48, 125, seed)));
        CHECK(!measureLag(other, unevenRows(48, 125, seed)));
    }
}

TEST("lag: unsure with too few rows, or many past the music's end") {
    const LagRows hits = unevenRows(48);
    const AttackCurve curve = DrumSong{}.curve(hits);
    CHECK(!measureLag(curve, {}));
    CHECK(!measureLag(curve, std::span(hits).first(31)));
    CHECK(measureLag(curve, std::span(hits).first(32)));

    LagRows rows = hits;
    rows.insert(rows.begin(), std::numeric_limits<Millis>::min());
    rows.push_back(std::numeric_limits<Millis>::max());
    CHECK_NEAR(lagOrNan(curve, rows), 0, 1);
    CHECK(!measureLag(curve, unevenRows(64)));
}

TEST("lag: empty music has an empty curve") {
    SignalDecoder music(steadySignal(0), 0);
    const auto curve = AttackCurve::of(music, [](double) { return true; });
    REQUIRE(curve);
    CHECK_EQ(curve->length(), 0);
    CHECK(!measureLag(*curve, unevenRows(64)));
}

TEST("lag: the music is read from its start, and no further once told to stop") {
    std::vector<std::int64_t> read;
    const Signal counted = [&](std::int64_t frame) {
        read.push_back(frame);
        return 0.0F;
    };
    SignalDecoder music(counted, 60 * kLagRate, kLagRate);
    music.seek(500);
    std::vector<double> shares;
    CHECK(!AttackCurve::of(music, [&](double share) {
        shares.push_back(share);
        return read.empty();
    }));
    CHECK(shares == std::vector({0.0, 100.0 / 60'000}));
    REQUIRE(!read.empty());
    CHECK_EQ(read.front(), 0);
    CHECK(read.back() < kLagRate / 2);
}

}  // namespace koolkey::test
