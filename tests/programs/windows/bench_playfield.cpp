// bench_playfield [SKIN...]: what a frame and a fresh start cost at 1920x1080, with each built-in look and
// each skin folder. It prints one JSON object, with a member for each.
#include <thread>

#include "base/json.h"
#include "launcher/benchmark.h"
#include "render/playfield.h"
#include "win32/clock.h"
#include "win32/console.h"
#include "win32/gdi_surface.h"
#include "win32/shell.h"
#include "win32/window.h"
#include "win32/windows_files.h"
#include "win32/windows_graphics.h"

using namespace koolkey;

namespace {

constexpr Size kWindowSize{1920, 1080};

// The best of a few, since a busy machine only ever adds time.
template <class Work>
double bestMs(Work work) {
    double best = 1e9;
    for (int run = 0; run < 3; ++run) {
        const Instant before = now();
        const auto made = work();
        best = std::min(best, now() - before);
    }
    return best;
}

std::vector<FrameFigures> measureInWindow(std::span<const Skin> skins) {
    // With a frame around it, part of the window would be off a screen of its own size.
    const bool fillsScreen =
        Size{GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)} == kWindowSize;
    KeySampler sampler([](int) {});
    Window window({kWindowSize.width, kWindowSize.height}, fillsScreen, sampler);
    std::vector<FrameFigures> figures;
    std::jthread measuring([&] {
        Sleep(500);  // For the window to be shown at its size.
        BackBuffer buffer(std::make_unique<GdiSurface>(kWindowSize, window.handle()));
        figures = measureFrames(buffer, skins);
        window.stopPumping();
    });
    window.pump();
    measuring.join();
    return figures;
}

}  // namespace

int main() {
    const Graphics graphics = windowsGraphics();
    std::vector<std::string> names(kBuiltInSkins.begin(), kBuiltInSkins.end());
    for (const std::string& folder : commandLineArguments()) names.push_back(folder);
    std::vector<Skin> skins;
    for (const std::string& name : names) {
        const Result<Skin> skin = loadSkin(graphics, windowsFiles(), name);
        if (!skin) {
            printErrorLine(skin.error().message.english());
            return 1;
        }
        skins.push_back(*skin);
    }
    const std::vector<FrameFigures> figures = measureInWindow(skins);
    JsonWriter json;
    json.beginObject();
    for (std::size_t i = 0; i < names.size(); ++i) {
        json.key(names[i]).beginObject();
        json.field("frame_ms_p50", figures[i].frameP50).field("frame_ms_p99", figures[i].frameP99);
        json.field("floor_ms_p50", figures[i].floorP50).field("long_map_ms_p50", figures[i].longMapP50);
        json.field("load_ms", bestMs([&] { return loadSkin(graphics, windowsFiles(), names[i]); }));
        json.field("build_ms",
                   bestMs([&] { return Playfield(graphics, Rect::of(kWindowSize), skins[i], {}); }));
        json.endObject();
    }
    printLine(json.endObject().text());
    return 0;
}
