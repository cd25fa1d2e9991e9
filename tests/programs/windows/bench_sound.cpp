// Plays a map's sound on the real device, and prints one JSON line: how soon it starts, how steady the song
// clock is, and what it costs while playing and while silent.
//
//   bench_sound MAP.osu [SECONDS [RATE_PERCENT]]
#include <windows.h>

#include <mmsystem.h>
#include <psapi.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "app/stage/map_sound.h"
#include "base/json.h"
#include "chart/osu/osu.h"
#include "play/mods.h"
#include "support/charts.h"
#include "support/process_figures.h"
#include "win32/clock.h"
#include "win32/embedded.h"
#include "win32/sound_system.h"
#include "win32/windows_files.h"

using namespace koolkey;

namespace {

std::atomic<bool> countingAllocations = false;
std::atomic<int> audioThreadAllocations = 0;

double cpuPercentOver(DWORD ms) {
    const double before = processCpuMs();
    Sleep(ms);
    return 100 * (processCpuMs() - before) / ms;
}

double msUntilSounding(SoundSystem& sound, double fromMs, Instant since) {
    sound.play(fromMs, HitSoundTiming::AtNoteTimes);
    while (sound.songTimeAt(now()) <= fromMs) Sleep(1);
    return now() - since;
}

// The mean change of the clock against the counter between rows of notes, as a player would feel it.
double clockJitterMs(SoundSystem& sound, int seconds) {
    constexpr int kRowsPerSecond = 8;
    const auto offset = [&sound] {
        const Instant at = now();
        return sound.songTimeAt(at) - at.ms;
    };
    double sum = 0;
    double last = offset();
    for (int row = 0; row < seconds * kRowsPerSecond; ++row) {
        Sleep(1000 / kRowsPerSecond);
        const double before = std::exchange(last, offset());
        sum += std::abs(last - before);
    }
    return sum / (seconds * kRowsPerSecond);
}

void writeEvents(SoundSystem& sound, JsonWriter& json) {
    constexpr std::array kNames{"underrun", "clock correction", "music late", "device lost"};
    json.key("events").beginArray();
    while (const auto event = sound.pollEvent()) {
        json.beginArray().value(kNames.at(static_cast<std::size_t>(event->kind)));
        json.value(std::lround(event->songMs)).value(std::lround(event->sizeMs)).endArray();
    }
    json.endArray();
}

}  // namespace

void* operator new(std::size_t size) {
    if (countingAllocations) {
        // No other thread has this priority. Asking at each allocation would swamp the other figures.
        thread_local const int priority = GetThreadPriority(GetCurrentThread());
        if (priority >= THREAD_PRIORITY_TIME_CRITICAL) ++audioThreadAllocations;
    }
    return std::malloc(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
    if (count < 2) return 2;
    const std::filesystem::path path = arguments[1];
    const int seconds = count > 2 ? std::atoi(arguments[2]) : 10;
    const Rate rate{count > 3 ? std::atoi(arguments[3]) : 100};
    const Result<Chart> map = test::chartOf(chartAtPath(windowsFiles(), path));
    if (!map || seconds < 1 || !rate.valid()) return 1;
    const Chart chart = applyMods(*map, {.rate = rate});
    Folder set = Folder::onDisk(windowsFiles(), path.parent_path());
    timeBeginPeriod(1);

    JsonWriter json;
    Instant start = now();
    SoundSystem sound;
    json.beginObject().field("construct_ms", now() - start);
    Sleep(1000);
    start = now();
    Warnings warnings;
    sound.load(mapSchedule(chart, {rate}, set, {}, embeddedFiles().folder("resources/sounds"), warnings));
    json.field("load_ms", now() - start).field("start_ms", msUntilSounding(sound, -2000, start));
    Sleep(2000);
    countingAllocations = true;
    const double cpuBefore = processCpuMs();
    json.field("clock_jitter_ms", clockJitterMs(sound, seconds));
    json.field("playing_cpu_percent", (processCpuMs() - cpuBefore) / seconds / 10);
    json.field("audio_thread_allocations", audioThreadAllocations.load());
    json.field("seek_ms", msUntilSounding(sound, chart.lastEnd() * 0.7, now()));
    sound.stop();
    Sleep(3500);
    json.field("silent_cpu_percent", cpuPercentOver(3000));
    sound.preview({[set] { return set; }, chart.info.audioFile, map->info.previewTime});
    Sleep(1000);
    json.field("preview_cpu_percent", cpuPercentOver(3000));

    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    json.field("peak_mb", memory.PeakWorkingSetSize / kMegabyte);
    json.field("device", sound.deviceStatus().name).field("problem", sound.deviceStatus().problem);
    json.field("buffer_ms", sound.deviceStatus().bufferMs);
    writeEvents(sound, json);
    std::puts(json.endObject().text().c_str());
    timeEndPeriod(1);
    return 0;
}
