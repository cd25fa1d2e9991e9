#include "launcher/benchmark.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <random>
#include <thread>

#include "base/json.h"
#include "launcher/frame_benchmark.h"
#include "launcher/run_game.h"
#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/playfield.h"
#include "ui/actions.h"
#include "win32/clock.h"
#include "win32/frame_pacer.h"
#include "win32/gdi_surface.h"
#include "win32/key_layout.h"
#include "win32/window.h"
#include "win32/windows_graphics.h"

namespace koolkey {
namespace {

void sendKey(Key key, bool down, HKL layout) {
    INPUT input{INPUT_KEYBOARD};
    input.ki = {static_cast<WORD>(virtualKeyOf(key, layout)), static_cast<WORD>(key),
                down ? DWORD{0} : KEYEVENTF_KEYUP};
    SendInput(1, &input, sizeof input);
}

// From handing a key to Windows until its edge is stamped, sorted. Empty if the window lacks the focus.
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
    std::ranges::sort(delays);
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

std::optional<double> percentileOf(const std::vector<double>& sorted, std::size_t percent) {
    return sorted.empty() ? std::nullopt : std::optional(sorted[(sorted.size() - 1) * percent / 100]);
}

std::string measureIn(Window& window, KeySampler& sampler, const Skin& skin, const Chart* played) {
    constexpr DWORD kSettlingMs = 500;  // For the window to be shown at its size.
    Sleep(kSettlingMs);
    const WindowEvents events = window.takeEvents();
    BackBuffer buffer(windowSurface(window.handle(), {events.width, events.height}));
    const FrameFigures frames = measureFrames(buffer, skin, played);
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
    ms("key_ms_p50", percentileOf(delays, 50));
    ms("key_ms_p99", percentileOf(delays, 99));
    return json.field("key_edges", delays.size()).endObject().text();
}

}  // namespace

std::string benchmarkJson(WindowSize size, const Skin& skin, const Chart* played) {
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
