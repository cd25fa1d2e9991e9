#pragma once

#include <random>

#include "audio/test_signals.h"
#include "maker/song_analysis.h"

namespace koolkey::test {

// Sound made of drums and notes at known times.
class PlayedSong {
public:
    explicit PlayedSong(double lengthMs, int rate = 11025) : rate_(rate), samples_(frameAt(lengthMs)) {}

    void kick(double ms) {
        add(ms, 150,
            [](double s) { return 0.5 * sine(55 * s + 2 * (1 - std::exp(-40 * s))) * std::exp(-25 * s); });
        burst(ms, 20, 0.1);
    }
    void burst(double ms, double lengthMs, double level) {
        add(ms, lengthMs, [&](double s) { return level * noise() * std::exp(-5000 * s / lengthMs); });
    }
    void hiss(double level) {
        for (float& sample : samples_) sample += static_cast<float>(level * noise());
    }
    void note(double ms, double lengthMs, double hertz) {
        add(ms, lengthMs, [=](double s) {
            return (0.1 * sine(hertz * s) + 0.04 * sine(2 * hertz * s)) *
                   std::min(lengthMs / 40 - 25 * s, 1.0);
        });
    }

    // A kick and a chord, then snare and kick by turns, with a hi-hat at these shares of each beat. Returns
    // the end.
    double band(double startMs, double bpm, int bars, const std::vector<double>& hats = {0, 0.5},
                int beatsInBar = 4) {
        const double beatMs = 60000 / bpm;
        for (int beat = 0; beat < beatsInBar * bars; ++beat) {
            const double ms = startMs + beat * beatMs;
            if (beat % beatsInBar % 2 == 0) kick(ms);
            if (beat % beatsInBar % 2 == 1) burst(ms, 140, 0.35);
            for (const double share : hats) burst(ms + share * beatMs, 60, 0.22);
            if (beat % beatsInBar != 0) continue;
            const double root = 110 * std::exp2(5 * chords_++ % 12 / 12.0);
            for (const double ratio : {1.0, 3.0, 5.0}) note(ms, beatsInBar * beatMs, root * ratio);
        }
        return startMs + beatsInBar * bars * beatMs;
    }

    SignalDecoder decoder(float gain = 1) const {
        return {[this, gain](std::int64_t frame) { return gain * samples_[frame]; }, std::ssize(samples_),
                rate_};
    }
    std::shared_ptr<const SongFeatures> features(float gain = 1) const {
        SignalDecoder music = decoder(gain);
        return *listen(music, [](double) { return true; });
    }
    SongAnalysis heard() const { return analyseSong(*features()); }

private:
    static double sine(double turns) { return std::sin(2 * std::numbers::pi * turns); }
    double noise() { return static_cast<double>(random_() % 2001) / 1000 - 1; }
    std::size_t frameAt(double ms) const { return static_cast<std::size_t>(std::lround(ms * rate_ / 1000)); }

    // `sound` is given the seconds since its start.
    void add(double ms, double lengthMs, const std::function<double(double)>& sound) {
        const std::size_t first = frameAt(ms);
        for (std::size_t i = first; i < std::min(frameAt(ms + lengthMs), samples_.size()); ++i) {
            samples_[i] += static_cast<float>(sound(static_cast<double>(i - first) / rate_));
        }
    }

    int rate_;
    int chords_ = 0;
    std::vector<float> samples_;
    std::minstd_rand random_{1};
};

}  // namespace koolkey::test
