#include "launcher/benchmark.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <random>
#include <thread>

#include "base/json.h"
#include "launcher/commands.h"
#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/playfield.h"
#include "render/theme.h"
#include "ui/actions.h"
#include "win32/clock.h"
#include "win32/frame_pacer.h"
#include "win32/gdi_surface.h"
#include "win32/key_layout.h"
#include "win32/window.h"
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

// It has 40 notes a second in chords of two, and every fifth note is a hold.
Chart denseChart(int noteCount) {
    constexpr Millis kFirstMs = 2000;
    constexpr Millis kChordGapMs = 50;
    constexpr Millis kHoldMs = 175;
    constexpr int kNotesPerBar = 64;
    Chart chart;
    chart.info.mainBpm = 150;  // This is four beats to each of its bars, for the pulse.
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

// Autoplay of one chart with every effect, timed a frame at a time.
class TimedPlay {
public:
    TimedPlay(const Chart& chart, double start)
        : performance_(chart),
          player_(autoplayEdges(chart)),
          rules_(std::make_unique<RulesetJudge>(AccuracyRules::OsuStable, chart, performance_, nullptr)),
          start_(start),
          time_(start) {}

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
                       {.laneKeys = {"A", "S", "L", ";"},
                        .title = "Benchmark",
                        .subtitle = "Autoplay",
                        .pace = 0.0,
                        .rival = "Best",
                        .standing = standingOf(AccuracyRules::OsuStable,
                                               rules_->follow(performance_, performance_.now())),
                        .opening = 0.0});
        buffer.present();
    }

    Performance performance_;
    EdgePlayer player_;
    std::unique_ptr<RulesetJudge> rules_;
    double start_;
    double time_;
    std::vector<double> frameMs_;
};

struct TimedSkin {
    Playfield playfield;
    std::vector<TimedPlay> plays;
};

void sendKey(Key key, bool down, HKL layout) {
    INPUT input{INPUT_KEYBOARD};
    input.ki = {static_cast<WORD>(virtualKeyOf(key, layout)), static_cast<WORD>(key),
                down ? DWORD{0} : KEYEVENTF_KEYUP};
    SendInput(1, &input, sizeof input);
}

// From handing a key to Windows until its edge is stamped. Empty if the window lacks the focus.
std::vector<double> keyDelays(const Window& window, KeySampler& sampler, Key key) {
    constexpr int kEdges = 400;
    constexpr DWORD kLongestWaitMs = 500;
    std::minstd_rand random(1);
    std::vector<double> delays;
    for (int edge = 0; edge < kEdges && GetForegroundWindow() == window.handle(); ++edge) {
        Sleep(3 + random() % 7);
        const Instant sent = now();
        sendKey(key, edge % 2 == 0, window.keyboardLayout());
        WaitForSingleObject(sampler.edgeEvent(), kLongestWaitMs);
        while (const auto stamped = sampler.takeEdge())
            delays.push_back(std::max(stamped->sampledAt - sent, 0.0));
    }
    sendKey(key, false, window.keyboardLayout());
    return delays;
}

std::vector<double> keyDelaysWhileDrawing(Window& window, KeySampler& sampler, BackBuffer& buffer,
                                          const Skin& skin) {
    const PerLane<Key> lanes = laneKeys({});
    window.setInputMode(InputMode::Play, lanes);
    const Chart chart = denseChart(10'000);
    Performance performance(chart);
    EdgePlayer player(autoplayEdges(chart));
    Playfield playfield(windowsGraphics(), buffer.bounds(), skin, {});
    FramePacer pacer;
    auto delays = std::async(std::launch::async, [&] { return keyDelays(window, sampler, lanes.front()); });
    for (const Instant start = now();
         delays.wait_for(std::chrono::seconds(0)) != std::future_status::ready;) {
        const double time = chart.firstStart() + (now() - start);
        player.playTo(performance, static_cast<Millis>(time));
        playfield.draw(buffer, performance, time);
        buffer.present();
        pacer.waitForNextFrame(kUnlimitedFrames);
    }
    return delays.get();
}

std::string measureIn(Window& window, KeySampler& sampler, const Skin& skin, const Chart* played) {
    constexpr DWORD kSettlingMs = 500;  // For the window to be shown at its size.
    Sleep(kSettlingMs);
    const WindowEvents events = window.takeEvents();
    BackBuffer buffer(std::make_unique<GdiSurface>(Size{events.width, events.height}, window.handle()));
    const FrameFigures frames = measureFrames(buffer, {&skin, 1}, played).front();
    const std::vector<double> delays = keyDelaysWhileDrawing(window, sampler, buffer, skin);

    JsonWriter json;
    const auto ms = [&json](std::string_view name, std::optional<double> value) {
        json.field(name, value ? std::optional(std::round(*value * 10'000) / 10'000) : std::nullopt);
    };
    json.beginObject().field("width", events.width).field("height", events.height);
    ms("frame_ms_p50", frames.frameP50);
    ms("frame_ms_p99", frames.frameP99);
    ms("floor_ms_p50", frames.floorP50);
    ms("short_map_ms_p50", frames.shortMapP50);
    ms("long_map_ms_p50", frames.longMapP50);
    ms("key_ms_p50", delays.empty() ? std::nullopt : std::optional(quantileOf(delays, 0.5)));
    ms("key_ms_p99", delays.empty() ? std::nullopt : std::optional(quantileOf(delays, 0.99)));
    return json.field("key_edges", delays.size()).endObject().text();
}

}  // namespace

double timeWholeWindow(const Image& picture, BackBuffer& buffer) {
    const Instant before = now();
    buffer.canvas().copy(picture, 0, 0);
    buffer.markAllDirty();
    buffer.present();
    return now() - before;
}

std::vector<FrameFigures> measureFrames(BackBuffer& buffer, std::span<const Skin> skins,
                                        const Chart* played) {
    Image background(buffer.size());
    Canvas(background).horizontalGradient(background.bounds(), theme::kAccent, theme::kWarm);
    const Chart shortMap = denseChart(1000);
    const Chart longMap = denseChart(100'000);
    std::vector<TimedSkin> timed;
    for (const Skin& skin : skins) {
        TimedSkin& added = timed.emplace_back(TimedSkin{{windowsGraphics(), buffer.bounds(), skin, {}}});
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

std::string benchmarkJson(Size size, const Skin& skin, const Chart* played) {
    KeySampler sampler([](int) {});
    Window window({size.width, size.height}, fillsScreen(size), sampler);
    std::string json;
    std::jthread measuring([&] {
        json = measureIn(window, sampler, skin, played);
        window.stopPumping();
    });
    window.pump();
    measuring.join();
    return json;
}

}  // namespace koolkey
