#include "launcher/frame_benchmark.h"

#include <cmath>
#include <deque>

#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/playfield.h"
#include "render/theme.h"
#include "win32/clock.h"
#include "win32/windows_graphics.h"

namespace koolkey {
namespace {

// The longer the step, the more changes from one frame to the next.
constexpr double kBenchmarkStepMs = 1000.0 / 60;
constexpr int kBenchmarkTurns = 20;
constexpr int kFramesPerTurn = 50;
constexpr int kFloorsPerTurn = 10;
constexpr double kBenchmarkPlayedMs = kBenchmarkTurns * (kFramesPerTurn + 1) * kBenchmarkStepMs;

double quantileOf(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

// Autoplay of one chart, timed a frame at a time.
class TimedPlay {
public:
    TimedPlay(const Chart& chart, double start)
        : performance_(chart), player_(autoplayEdges(chart)), start_(start), time_(start) {}

    // The first frame, which paints everything, is not timed.
    void takeTurn(Playfield& playfield, BackBuffer& buffer) {
        if (time_ > performance_.chart().lastEnd()) time_ = start_;
        player_.seek(performance_, static_cast<Millis>(std::floor(time_)));
        playfield.invalidate();
        showFrame(playfield, buffer);
        for (int frame = 0; frame < kFramesPerTurn; ++frame) {
            const Instant before = now();
            showFrame(playfield, buffer);
            frameMs_.push_back(now() - before);
        }
    }

    double quantile(double share) const { return quantileOf(frameMs_, share); }

private:
    void showFrame(Playfield& playfield, BackBuffer& buffer) {
        time_ += kBenchmarkStepMs;
        player_.playTo(performance_, static_cast<Millis>(std::floor(time_)));
        playfield.draw(buffer, performance_, time_,
                       {.title = "Benchmark", .subtitle = "Autoplay", .pace = 0.0});
        buffer.present();
    }

    Performance performance_;
    EdgePlayer player_;
    double start_;
    double time_;
    std::vector<double> frameMs_;
};

struct TimedSkin {
    TimedSkin(const Rect& area, const Skin& skin) : playfield(windowsGraphics(), area, skin, {}) {}

    Playfield playfield;
    std::vector<TimedPlay> plays;
};

}  // namespace

double timeWholeWindow(const Image& picture, BackBuffer& buffer) {
    const Instant before = now();
    buffer.canvas().copy(picture, 0, 0);
    buffer.markAllDirty();
    buffer.present();
    return now() - before;
}

Chart denseChart(int noteCount) {
    constexpr Millis kFirstMs = 2000;
    constexpr Millis kChordGapMs = 50;
    constexpr Millis kHoldMs = 175;
    constexpr int kNotesPerBar = 64;
    Chart chart;
    chart.hitSounds.emplace_back();
    PerLane<Millis> freeFrom{};
    int lane = 0;
    for (int i = 0; i < noteCount; ++i) {
        const Millis start = kFirstMs + i / 2 * kChordGapMs;
        const bool hold = i % 5 == 0;
        do lane = (lane + 1) % kLaneCount;
        while (freeFrom[lane] > start);
        chart.timing[lane].push_back(
            {start, hold ? start + kHoldMs : start, static_cast<std::uint32_t>(i), 0, hold});
        chart.images[lane].emplace_back();
        freeFrom[lane] = chart.timing[lane].back().end + 1;
        if (i % kNotesPerBar == 0) chart.barLines.push_back({static_cast<double>(start)});
    }
    chart.placeImages();
    return chart;
}

std::vector<FrameFigures> measureFrames(BackBuffer& buffer, std::span<const Skin> skins,
                                        const Chart* played) {
    Image background(buffer.size());
    Canvas(background).horizontalGradient(background.bounds(), theme::kAccent, theme::kWarm);
    const Chart shortMap = denseChart(1000);
    const Chart longMap = denseChart(100'000);
    std::deque<TimedSkin> timed;
    for (const Skin& skin : skins) {
        TimedSkin& added = timed.emplace_back(buffer.bounds(), skin);
        added.playfield.setBackground(shared(background));
        for (const Chart* chart : {&shortMap, &longMap})
            added.plays.emplace_back(*chart, chart->lastEnd() - kBenchmarkPlayedMs);
        if (!played) continue;
        const double middle = (played->firstStart() + played->lastEnd() - kBenchmarkPlayedMs) / 2;
        added.plays.emplace_back(*played, std::max<double>(played->firstStart(), middle));
    }

    std::vector<double> floorMs;
    for (int turn = 0; turn < kBenchmarkTurns; ++turn) {
        for (TimedSkin& skin : timed) {
            for (TimedPlay& play : skin.plays) play.takeTurn(skin.playfield, buffer);
        }
        // A frame of the game, so that the window does not flash.
        const Image frame = buffer.canvas().toImage();
        for (int i = 0; i < kFloorsPerTurn; ++i) floorMs.push_back(timeWholeWindow(frame, buffer));
    }

    std::vector<FrameFigures> figures;
    for (const TimedSkin& skin : timed) {
        const TimedPlay& chosen = played ? skin.plays.back() : skin.plays.front();
        figures.push_back({chosen.quantile(0.5), chosen.quantile(0.99), quantileOf(floorMs, 0.5),
                           skin.plays[0].quantile(0.5), skin.plays[1].quantile(0.5)});
    }
    return figures;
}

FrameFigures measureFrames(BackBuffer& buffer, const Skin& skin, const Chart* played) {
    return measureFrames(buffer, std::span(&skin, 1), played).front();
}

}  // namespace koolkey
