#include <random>

#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/allocations.h"
#include "render/pictures.h"
#include "render/stage.h"
#include "render/theme.h"
#include "support/harness.h"

#ifdef _WIN32
#include "win32/gdi_surface.h"
#endif

namespace koolkey {
namespace {

using namespace test;

constexpr PlayfieldExtras kAllExtras{
    {"A", "S", "L", ";"}, "Title", "Hard", -0.5, "Hint", "Toast", "1 ms", nullptr, "Best",
    std::nullopt,         -1000.0};

Chart mixedChart() {
    std::vector<PlacedNote> notes;
    notes.reserve(60);
    for (int i = 0; i < 60; ++i)
        notes.push_back(
            {i % 4, 500 + i * 70, i % 3 == 0 ? 740 + i * 70 : 0, static_cast<std::uint8_t>(i % 5)});
    Chart chart = chartWith(notes);
    chart.barLines = {{.time = 500}, {.time = 2000}};
    chart.breaks = {{3000, 3500}};
    chart.scroll.addSpeed(0, 1);
    chart.scroll.addSpeed(1500, 0.3);
    chart.scroll.addSpeed(2500, 3);
    for (int i = 0; i < 150; ++i) chart.mines[i % 4].push_back({.time = 405 + i * 29});
    chart.placeImages();
    return chart;
}

// Early, late, missing and dropping.
EdgePlayer clumsyPlayer(const Chart& chart) {
    std::mt19937 random(5);
    std::vector<LaneEdge> edges = autoplayEdges(chart);
    for (LaneEdge& edge : edges) edge.time += static_cast<Millis>(random() % 120) - 60;
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    std::erase_if(edges, [](const LaneEdge& edge) { return edge.time > 2000 && edge.time < 2400; });
    return EdgePlayer(edges);
}

#ifdef _WIN32
// Windows counts a program's GDI objects. Wine does not, but numbers each reuse of a handle, so that two
// probes differ by more if an object has lived between them.
template <class Work>
std::uintptr_t gdiTraceOf(Work work) {
    const auto probe = [] {
        HBITMAP bitmap = CreateBitmap(1, 1, 1, 1, nullptr);
        DeleteObject(bitmap);
        return reinterpret_cast<std::uintptr_t>(bitmap);
    };
    const DWORD counted = GetGuiResources(GetCurrentProcess(), GR_GDIOBJECTS);
    const std::uintptr_t before = probe();
    work();
    constexpr std::uintptr_t kSlotAndUse = 0xFF00FFFF;
    return counted != 0 ? GetGuiResources(GetCurrentProcess(), GR_GDIOBJECTS) - counted
                        : (probe() - before) & kSlotAndUse;
}
#endif

}  // namespace

TEST("frames painted in part, and presented in part, equal frames painted whole") {
    const Chart chart = mixedChart();
    const Rect area{7, 5, 401, 243};
    Image background({64, 64});
    Canvas(background).horizontalGradient(background.bounds(), kRed, kBlue);
    for (int variant = 0; const std::string_view look : kBuiltInSkins) {
        const PlayfieldStyle style{.upscroll = variant == 1,
                                   .noteSize = 100 + variant * 25,
                                   .laneCover = variant * 10,
                                   .colourByBeat = variant == 2};
        ++variant;
        const Skin skin = builtInSkin(test::graphics(), look);
        Playfield partial(test::graphics(), area, skin, style);
        Playfield whole(test::graphics(), area, skin, style);
        for (Playfield* playfield : {&partial, &whole}) playfield->setBackground(shared(background));
        Image window;
        BackBuffer partialBuffer(std::make_unique<test::MirroredSurface>(Size{420, 260}, window));
        BackBuffer wholeBuffer(partialBuffer.size());
        Performance performance(chart, {.lifeGauge = true});
        EdgePlayer player = clumsyPlayer(chart);
        std::mt19937 random(variant);
        double time = 0;
        for (int frame = 0; frame < 250; ++frame) {
            time += frame % 100 == 99 ? -700 : static_cast<double>(random() % 600) / 10;
            player.seek(performance, roundToInt(time));
            const PlayfieldExtras extras = frame % 20 < 10 ? kAllExtras : PlayfieldExtras{.title = "Other"};
            if (frame % 7 == 0) {
                partialBuffer.canvas().fill({100, 50, 99, 33}, kYellow);
                partial.invalidate({100, 50, 99, 33});
            }
            partial.draw(partialBuffer, performance, time, extras);
            partialBuffer.present();
            whole.invalidate();
            whole.draw(wholeBuffer, performance, time, extras);
            REQUIRE(window == wholeBuffer.canvas().toImage());
        }
        CHECK(performance.score().count(Verdict::Miss) > 0 && performance.score().count(Verdict::Good) > 0);
        CHECK(!performance.mineHits().empty());
        CHECK_EQ(window.row(area.bottom())[area.centerX()], kBlack.argb);
    }
}

TEST("a steady frame allocates nothing, and a still one paints nothing") {
    const Chart chart = mixedChart();
    Image window;
    BackBuffer buffer(std::make_unique<test::MirroredSurface>(Size{800, 600}, window));
    PlayfieldStyle style{.noteSize = 120};
    for (const HudPart part : kHudParts) style.hud[part] = {30, 30, 150};
    Playfield playfield(test::graphics(), buffer.bounds(), builtInSkin(test::graphics(), "circles"), style);
    Performance performance(chart);
    EdgePlayer player = clumsyPlayer(chart);
    RulesetJudge stable(AccuracyRules::OsuStable, chart, performance, nullptr);
    RulesetJudge lazer(AccuracyRules::OsuLazer, chart, performance, nullptr);
    RulesetJudge quaver(AccuracyRules::Quaver, chart, performance, nullptr);
    RulesetJudge etterna(AccuracyRules::Etterna, chart, performance, nullptr);
    PlayfieldExtras extras = kAllExtras;
    const auto show = [&](Millis time) {
        player.playTo(performance, time);
        for (RulesetJudge* judge : {&stable, &lazer, &quaver, &etterna})
            extras.standing = standingOf(AccuracyRules::Etterna, judge->follow(performance, time));
        playfield.draw(buffer, performance, time, extras);
        buffer.present();
    };
    show(0);
    const std::size_t allocations = allocationCount();
    for (Millis time = 0; time <= 5000; time += 50) show(time);
    CHECK_EQ(allocationCount(), allocations);
    CHECK(!performance.mineHits().empty());

    playfield.draw(buffer, performance, 5000, extras);
    CHECK(buffer.dirty().empty());
}

#ifdef _WIN32
TEST("a steady frame makes no GDI object") {
    const Chart chart = mixedChart();
    BackBuffer buffer({800, 600});
    Playfield playfield(test::graphics(), buffer.bounds(), builtInSkin(test::graphics(), "circles"), {});
    Performance performance(chart, {.lifeGauge = true});
    EdgePlayer player = clumsyPlayer(chart);
    playfield.draw(buffer, performance, 0, kAllExtras);
    GdiSurface picture(buffer.size());
    GdiSurface window(buffer.size());
    const std::uintptr_t trace = gdiTraceOf([&] {
        for (Millis time = 0; time <= 5000; time += 50) {
            player.playTo(performance, time);
            playfield.draw(buffer, performance, time, kAllExtras);
            picture.copyTo(window.dc(), buffer.dirty());
            buffer.markClean();
        }
    });
    CHECK_EQ(trace, gdiTraceOf([] {}));
    UniqueBitmap made;
    CHECK(trace != gdiTraceOf([&] { made.reset(CreateBitmap(1, 1, 1, 1, nullptr)); }));
}
#endif

TEST("a pile of notes in one spot does not crowd out the notes after it") {
    std::vector<PlacedNote> notes;
    notes.reserve(50'001);
    for (int i = 0; i < 50'000; ++i) notes.push_back({0, 1000 + i});
    notes.push_back({0, 60'300});
    Chart chart = chartWith(notes);
    chart.scroll.addSpeed(0, 1e-6);
    chart.scroll.addSpeed(60'000, 1);
    chart.placeImages();
    const Image frame = frameOf(builtInSkin(test::graphics(), "bars"), plainStyle(), chart, 0);
    for (const int y : {804 - 20, 504 - 20}) CHECK(Color{frame.row(y)[450]}.red() > 200);
    CHECK(Color{frame.row(650)[450]}.red() < 50);
}

TEST("a bar line runs along the lower edge of a bar, and through the middle of a circle") {
    Chart chart = chartWith({{0, 300}});
    chart.barLines = {{.time = 300}};
    chart.placeImages();
    for (const char* look : {"bars", "circles"}) {
        const Skin skin = builtInSkin(test::graphics(), look);
        CHECK_NEAR(extentOf(frameOf(skin, plainStyle(), chart, 0), skin.ini.barLineColor).bottom(), 804 - 300,
                   1);
    }
}

TEST("the background is dimmed, and does not show through the built-in lanes") {
    const Chart chart = chartWith({{0, 9000}});
    BackBuffer buffer({800, 600});
    Playfield playfield(test::graphics(), buffer.bounds(), builtInSkin(test::graphics(), "bars"),
                        {.backgroundDim = 75});
    playfield.setBackground(shared(Image({3, 2}, kRed)));
    playfield.draw(buffer, Performance(chart), 0);
    CHECK_NEAR(Color{buffer.canvas().row(300)[20]}.red(), 64, 4);
    CHECK(Color{buffer.canvas().row(300)[420]}.red() < 16);
}

TEST("the stage is drawn at any size, with any extreme of the settings") {
    const Chart chart = mixedChart();
    const Skin skin = builtInSkin(test::graphics(), "arrows");
    const PlayfieldStyle least{.scrollSpeed = 1, .hitPosition = -160, .laneWidth = 50, .noteSize = 50};
    const PlayfieldStyle most{.scrollSpeed = 40,
                              .upscroll = true,
                              .hitPosition = 70,
                              .laneWidth = 200,
                              .noteSize = 150,
                              .laneCover = 90};
    for (const Size size : {Size{0, 0}, Size{3, 900}, Size{900, 3}, Size{160, 90}, Size{3840, 2160}}) {
        for (const PlayfieldStyle& style : {least, most}) {
            BackBuffer buffer(size);
            Playfield(test::graphics(), buffer.bounds(), skin, style)
                .draw(buffer, Performance(chart), 400, kAllExtras);
            CHECK(buffer.canvas().row(0)[0] != kBlack.argb);
        }
    }
}

}  // namespace koolkey
