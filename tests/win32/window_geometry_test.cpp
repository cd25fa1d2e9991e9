#include "win32/window_placement.h"

#include "support/harness.h"

namespace koolkey::test {
namespace {

constexpr RECT kTestFrame{-8, -31, 8, 8};

std::string sizeText(SIZE size) {
    return std::to_string(size.cx) + 'x' + std::to_string(size.cy);
}

TEST("window geometry: only a window too large for the work area shrinks, and it keeps its shape") {
    const RECT laptop{0, 0, 1366, 728};
    CHECK_EQ(sizeText(fittedClient({1280, 720}, kTestFrame, laptop)), "1239x697");
    CHECK_EQ(sizeText(fittedClient({2732, 600}, kTestFrame, laptop)), "1366x300");
    CHECK_EQ(sizeText(fittedClient({1366, 697}, kTestFrame, laptop)), "1366x697");
    CHECK_EQ(sizeText(fittedClient({640, 480}, kTestFrame, laptop)), "640x480");
    CHECK_EQ(sizeText(fittedClient({16'000, 240}, kTestFrame, laptop)), "1366x240");
}

TEST("window geometry: a window is centred on its own monitor, with the title bar in reach") {
    const RECT leftOfPrimary{-1920, 40, 0, 1080};
    const RECT centred = centredWindow({1280, 721}, kTestFrame, leftOfPrimary);
    CHECK(centred.left == -1608 && centred.right == -312 && centred.top == 184 && centred.bottom == 944);
    const RECT tooLarge = centredWindow({4000, 3000}, kTestFrame, leftOfPrimary);
    CHECK(tooLarge.left == -1928 && tooLarge.top == 40);
}

constexpr RECT kTestScreen{0, 0, 1920, 1080};

WindowShape freeShape(LONG width) {
    return {{width, 720}, kTestScreen, 96, true};
}

TEST("window geometry: a change of DPI, resolution or state explains a resize") {
    const auto byPlayer = [](const WindowShape& before, const WindowShape& after) {
        ResizeWatch watch;
        watch.isByPlayer(before, true, {0});
        return watch.isByPlayer(after, false, {5000});
    };
    const WindowShape before = freeShape(1280);
    CHECK(byPlayer(before, freeShape(1200)));
    CHECK(!byPlayer(before, before));
    CHECK(!byPlayer(before, {{1920, 1080}, kTestScreen, 144, true}));
    CHECK(!byPlayer(before, {{1024, 700}, {0, 0, 1024, 768}, 96, true}));
    const WindowShape maximised{{1920, 1017}, kTestScreen, 96, false};
    CHECK(!byPlayer(before, maximised) && !byPlayer(maximised, before));
}

TEST("window geometry: what follows our own change at once is not the player's, unless it is a drag") {
    ResizeWatch watch;
    watch.isByPlayer(freeShape(1280), true, {0});
    CHECK(!watch.isByPlayer(freeShape(1900), true, {5000}));
    CHECK(!watch.isByPlayer(freeShape(1898), false, {5100}));
    watch.noteDrag();
    CHECK(watch.isByPlayer(freeShape(1800), false, {5200}));
}

}  // namespace
}  // namespace koolkey::test
