#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "chart/map_key.h"
#include "chart/parse_osu.h"
#include "chart/patterns.h"

namespace koolkey::test {

// The standard library's distributions differ between compilers, and a seed must not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double share() { return (static_cast<double>(engine_() >> 11) + 0.5) / 9007199254740992.0; }
    double between(double least, double most) { return least + (most - least) * share(); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    double normal() {
        const double size = std::sqrt(-2 * std::log(share()));
        return size * std::cos(6.283185307179586 * share());
    }
    Pattern pattern() { return kPatterns[below(kPatternCount)]; }

private:
    std::mt19937_64 engine_;
};

// Writes a .osu file, phrase by phrase.
class ChartWriter {
public:
    // What a phrase was meant to be, whatever findPatterns() makes of it.
    struct Phrase {
        Millis from = 0;
        Pattern pattern = Pattern::Stream;
        double effort = 0;  // Its speed, scaled for each pattern to be near the rating.
    };

    explicit ChartWriter(Dice& dice) : dice_(dice) {}

    static double effortAt(Pattern pattern, double bpm) {
        return ratingsAtTenRowsASecond()[patternIndex(pattern)] * bpm / 150;
    }

    ChartWriter& add(Pattern pattern, double effort, double seconds) {
        phrases.push_back({static_cast<Millis>(time_), pattern, effort});
        return addRows(pattern, 100 * effortAt(pattern, 150) / effort, seconds);
    }

    ChartWriter& addRows(Pattern pattern, double gap, double seconds) {
        const double end = time_ + 1000 * seconds;
        for (int row = 0; time_ < end; ++row) {
            last_ = lanesOfRow(pattern, row);
            for (int lane = 0; lane < kLaneCount; ++lane) {
                if ((last_ >> lane & 1) != 0) writeNote(lane, pattern == Pattern::Holds ? 1.5 * gap : 0);
            }
            constexpr double kUneven[] = {0.5, 2.0 / 3, 1, 1.5, 4.0 / 3};
            time_ += pattern == Pattern::Tech ? gap * kUneven[dice_.below(std::size(kUneven))] : gap;
        }
        time_ += gap;
        return *this;
    }

    std::string text(const std::string& title, const std::string& version = "Normal") const {
        return "osu file format v14\n[General]\nAudioFilename: song.ogg\nMode: 3\n[Metadata]\nTitle:" +
               title + "\nArtist:Band\nCreator:Mapper\nVersion:" + version +
               "\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,400,4,1,0,100,1,0\n[HitObjects]\n" + notes_;
    }

    std::vector<Phrase> phrases;

private:
    static const PerPattern<double>& ratingsAtTenRowsASecond() {
        static const PerPattern<double> ratings = [] {
            PerPattern<double> each{};
            Dice dice(0);
            for (const Pattern pattern : kPatterns)
                each[patternIndex(pattern)] =
                    findPatterns(*parseOsu(ChartWriter(dice).addRows(pattern, 100, 30).text("Song"))).rating;
            return each;
        }();
        return ratings;
    }

    unsigned someLanes(int count, unsigned allowed) {
        unsigned lanes = 0;
        while (std::popcount(lanes) < std::min(count, std::popcount(allowed)))
            lanes |= allowed & 1U << dice_.below(4);
        return lanes;
    }

    unsigned lanesOfRow(Pattern pattern, int row) {
        const unsigned others = last_ == 15 ? 15 : 15 & ~last_;
        switch (pattern) {
            case Pattern::Jumpstream: return someLanes(row % 2 == 0 ? 2 : 1, others);
            case Pattern::Handstream: return someLanes(row % 4 == 0 ? 3 : (row % 4 == 2 ? 2 : 1), others);
            case Pattern::Jack: return row % 4 == 0 ? someLanes(1, others) : last_;
            case Pattern::Chordjack: return someLanes(2 + row % 2, 15);
            case Pattern::Tech: return someLanes(dice_.below(4) == 0 ? 2 : 1, others);
            default: return someLanes(1, others);
        }
    }

    void writeNote(int lane, double holdMs) {
        notes_ += std::to_string(64 + 128 * lane) + ",192," + std::to_string(static_cast<Millis>(time_));
        notes_ += holdMs > 0 ? ",128,0," + std::to_string(static_cast<Millis>(time_ + holdMs)) + ":0:0:0:0:\n"
                             : ",1,0\n";
    }

    Dice& dice_;
    std::string notes_;
    double time_ = 1000;
    unsigned last_ = 0;
};

struct MadeUpMap {
    std::string text;
    Chart chart;
    MapKey key;
    std::vector<ChartWriter::Phrase> phrases;
};

inline MadeUpMap madeUpMapOf(const ChartWriter& writer, const std::string& title) {
    const std::string text = writer.text(title);
    return {text, *parseOsu(text), mapKeyOf(text), writer.phrases};
}

inline MadeUpMap mapOfOnePattern(Dice& dice, Pattern pattern, double effort, double seconds,
                                 const std::string& title) {
    return madeUpMapOf(ChartWriter(dice).add(pattern, effort, seconds), title);
}

// Mostly one pattern, with two others and some calm phrases.
inline MadeUpMap mixedMap(Dice& dice, Pattern main, double effort, int phrases, const std::string& title) {
    ChartWriter writer(dice);
    const std::array others{dice.pattern(), dice.pattern()};
    for (int phrase = 0; phrase < phrases; ++phrase) {
        const Pattern pattern = dice.share() < 0.6 ? main : others[dice.below(2)];
        const double share = dice.share() < 0.25 ? 0.55 : dice.between(0.85, 1.05);
        writer.add(pattern, effort * share, dice.between(4, 9));
    }
    return madeUpMapOf(writer, title);
}

}  // namespace koolkey::test
