#include "win32/window.h"

#include <imm.h>

#include <atomic>
#include <thread>

#include "support/harness.h"

namespace koolkey::test {
namespace {

void pumpUntilStopped(Window& window) {
    window.pump();
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_NORMAL);
}

void handleMessages() {
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
}

RECT outerRectFor(const Window& window, SIZE client) {
    const SIZE outer = outerSize(client, GetDpiForWindow(window.handle()));
    return {50, 50, 50 + outer.cx, 50 + outer.cy};
}

std::optional<DWORD> rawKeyboardFlags() {
    RAWINPUTDEVICE device{};
    UINT count = 1;
    if (GetRegisteredRawInputDevices(&device, &count, sizeof device) != 1) return std::nullopt;
    return device.dwFlags;
}

// Does as Core does: waits to be closed, takes a while to save, and stops the window.
void saveWhenClosed(Window& window, std::atomic<bool>& saved) {
    WindowEvents events;
    while (!events.closeRequested && WaitForSingleObject(window.wakeEvent(), 60'000) == WAIT_OBJECT_0)
        events = window.takeEvents();
    Sleep(100);
    saved = events.closeRequested && events.sessionEnding;
    window.stopPumping();
}

TEST("window: has the size asked for, stays on all of its monitor in fullscreen, and reports an event once") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler);
    WindowEvents events = window.takeEvents();
    CHECK(events.width == 640 && events.height == 480 && !events.closeRequested);

    window.setTitle("노래\n[Hard]");
    window.setFullscreen(true);
    PostMessageW(window.handle(), WM_CLOSE, 0, 0);
    window.stopPumping();
    pumpUntilStopped(window);

    MoveWindow(window.handle(), 10, 10, 400, 300, FALSE);
    events = window.takeEvents();
    CHECK_EQ(events.width, GetSystemMetrics(SM_CXSCREEN));
    CHECK_EQ(events.height, GetSystemMetrics(SM_CYSCREEN));
    CHECK(events.closeRequested && !window.takeEvents().closeRequested);
    ShowWindow(window.handle(), SW_MINIMIZE);
    CHECK(window.takeEvents().minimised);
    ShowWindow(window.handle(), SW_RESTORE);
    events = window.takeEvents();
    CHECK(!events.minimised && events.width == GetSystemMetrics(SM_CXSCREEN));

    std::wstring title(32, L'\0');
    title.resize(GetWindowTextW(window.handle(), title.data(), 32));
    CHECK(title == L"노래 [Hard]");
}

TEST("window: is not maximised in fullscreen, and is again afterwards") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler);
    // No message is handled here: under Wine, the window manager's late answers would undo each change.
    WindowPlacement placer;
    ShowWindow(window.handle(), SW_MAXIMIZE);
    placer.setFullscreen(window.handle(), true);
    CHECK(!IsZoomed(window.handle()));
    CHECK_EQ(window.takeEvents().height, GetSystemMetrics(SM_CYSCREEN));
    placer.setFullscreen(window.handle(), false);
    CHECK(IsZoomed(window.handle()));
    WINDOWPLACEMENT placement{sizeof placement};
    GetWindowPlacement(window.handle(), &placement);
    CHECK_EQ(sizeOfRect(placement.rcNormalPosition).cx, sizeOfRect(outerRectFor(window, {640, 480})).cx);
}

TEST("window: reports an IME's unfinished text, has it finished once by a click, and places its candidates") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler);
    window.setInputMode(InputMode::Text, {});
    window.setCaret({100, 20, 2, 24});
    handleMessages();
    const auto context =
        own(ImmGetContext(window.handle()), [&](HIMC ime) { ImmReleaseContext(window.handle(), ime); });
    std::wstring syllable = L"봄";
    // A PC without an IME refuses.
    if (!context || !ImmSetCompositionStringW(context.get(), SCS_SETSTR, syllable.data(), 2, nullptr, 0))
        return;
    handleMessages();
    TypedText typed = window.takeEvents().text;
    CHECK(typed.finished.empty() && typed.unfinished && typed.unfinished->text == "봄");
    CANDIDATEFORM candidates{};
    CHECK(ImmGetCandidateWindow(context.get(), 0, &candidates) && candidates.rcArea.left == 100 &&
          candidates.rcArea.bottom == 44);

    SendMessageW(window.handle(), WM_RBUTTONDOWN, 0, 0);
    handleMessages();
    typed = window.takeEvents().text;
    CHECK_EQ(typed.finished, "봄");
    CHECK(typed.unfinished && typed.unfinished->text.empty());
}

TEST("window: a cancelled shutdown changes nothing, and a real one waits until all is saved") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler, {.mostSavingMs = 60'000});
    CHECK(SendMessageW(window.handle(), WM_QUERYENDSESSION, 0, 0) == TRUE);
    SendMessageW(window.handle(), WM_ENDSESSION, FALSE, 0);
    const WindowEvents events = window.takeEvents();
    CHECK(!events.closeRequested && !events.sessionEnding);

    std::atomic<bool> saved = false;
    const std::jthread core([&] { saveWhenClosed(window, saved); });
    SendMessageW(window.handle(), WM_ENDSESSION, TRUE, 0);
    CHECK(saved);
    CHECK(window.takeEvents().sessionEnding);
}

TEST("window: a shutdown goes on when saving never ends") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler, {.mostSavingMs = 10});
    SendMessageW(window.handle(), WM_ENDSESSION, TRUE, 0);
    CHECK(window.takeEvents().closeRequested);
}

TEST("window: a shutdown saves and closes while the folder dialog is open") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler, {.mostSavingMs = 60'000});
    std::atomic<bool> saved = false;
    bool dialogWasOpen = false;
    bool savedInTime = false;
    const std::jthread core([&] { saveWhenClosed(window, saved); });
    std::jthread windows([&] {
        for (int i = 0; i < 6000 && IsWindowEnabled(window.handle()); ++i) Sleep(10);
        dialogWasOpen = !IsWindowEnabled(window.handle());
        SendMessageW(window.handle(), WM_ENDSESSION, TRUE, 0);
        savedInTime = saved;
    });
    window.askFor(Picking::Folder);
    pumpUntilStopped(window);
    windows.join();
    CHECK(dialogWasOpen && savedInTime);
    CHECK(window.takeEvents().offeredPaths.empty());
}

TEST("window: the first is fitted to the work area, on the primary monitor if its own has gone") {
    KeySampler sampler([](int) {});
    Window window({16'000, 9000}, false, sampler, {.monitor = "gone", .fit = true});
    const WindowEvents events = window.takeEvents();
    const RECT work = describeMonitor(monitorOfWindow(nullptr).handle).rcWork;
    RECT client{};
    GetClientRect(window.handle(), &client);
    MapWindowPoints(window.handle(), nullptr, reinterpret_cast<POINT*>(&client), 2);
    CHECK(client.left >= work.left && client.right <= work.right);
    CHECK(client.top > work.top && client.bottom <= work.bottom);
    CHECK_NEAR(events.width * 9.0 / 16, events.height, 1);
    CHECK(!events.chosenSize && !events.chosenMonitor);
    CHECK(events.displayHz > 20 && window.takeEvents().displayHz == events.displayHz);
}

TEST("window: only the player's resize is to be stored, and it brings back the same window") {
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler);
    const RECT suggested = outerRectFor(window, {800, 600});
    SendMessageW(window.handle(), WM_DPICHANGED, MAKEWPARAM(120, 120), reinterpret_cast<LPARAM>(&suggested));
    WindowEvents events = window.takeEvents();
    CHECK(events.width == 800 && !events.chosenSize);
    ShowWindow(window.handle(), SW_MAXIMIZE);
    ShowWindow(window.handle(), SW_RESTORE);
    SetWindowPos(window.handle(), nullptr, 70, 70, 0, 0, SWP_NOSIZE | SWP_NOZORDER);
    events = window.takeEvents();
    CHECK(!events.chosenSize && !events.chosenMonitor);

    RECT draggedTo = outerRectFor(window, {701, 403});
    SendMessageW(window.handle(), WM_SIZING, WMSZ_BOTTOMRIGHT, reinterpret_cast<LPARAM>(&draggedTo));
    const SIZE dragged = sizeOfRect(draggedTo);
    SetWindowPos(window.handle(), nullptr, 0, 0, dragged.cx, dragged.cy, SWP_NOMOVE | SWP_NOZORDER);
    events = window.takeEvents();
    REQUIRE(events.chosenSize && events.chosenMonitor);
    CHECK(!window.takeEvents().chosenSize);
    const std::optional<Monitor> monitor = monitorNamed(*events.chosenMonitor);
    CHECK(monitor && monitor->handle == MonitorFromWindow(window.handle(), MONITOR_DEFAULTTONULL));
    Window next({events.chosenSize->width, events.chosenSize->height}, false, sampler,
                {.monitor = *events.chosenMonitor, .fit = true});
    events = next.takeEvents();
    CHECK(events.width == 701 && events.height == 403);
}

TEST("window: keeps its pixels on a monitor of another DPI") {
    constexpr UINT kGetDpiScaledSize = 0x02E4;
    KeySampler sampler([](int) {});
    const Window window({640, 480}, false, sampler);
    SIZE size = sizeOfRect(outerRectFor(window, {640, 480}));
    CHECK(SendMessageW(window.handle(), kGetDpiScaledSize, 192, reinterpret_cast<LPARAM>(&size)) == TRUE);
    CHECK(size.cx == outerSize({640, 480}, 192).cx && size.cy == outerSize({640, 480}, 192).cy);
}

TEST("window: hot keys are off only in play with the focus, and key messages stay on") {
    constexpr PerLane<Key> kLanes{Key::D, Key::F, Key::J, Key::K};
    KeySampler sampler([](int) {});
    Window window({640, 480}, false, sampler);
    const auto flagsAfter = [&](InputMode mode, UINT focusMessage) {
        window.setInputMode(mode, kLanes);
        handleMessages();
        SendMessageW(window.handle(), focusMessage, 0, 0);
        return rawKeyboardFlags();
    };
    CHECK(!flagsAfter(InputMode::Menu, WM_SETFOCUS));
    CHECK(flagsAfter(InputMode::Play, WM_SETFOCUS) == DWORD{RIDEV_NOHOTKEYS});
    CHECK(!flagsAfter(InputMode::Play, WM_KILLFOCUS));
    CHECK(flagsAfter(InputMode::Play, WM_SETFOCUS) == DWORD{RIDEV_NOHOTKEYS});
    CHECK(!flagsAfter(InputMode::Menu, WM_SETFOCUS));
}

TEST("typed text arrives as UTF-8, and a surrogate pair only once it is whole") {
    KeySampler sampler([](int) {});
    Window window({320, 240}, false, sampler);
    for (const WPARAM unit : {0x61, 0x591C, 0xD83C}) SendMessageW(window.handle(), WM_CHAR, unit, 0);
    CHECK_EQ(window.takeEvents().text.finished, "a夜");
    SendMessageW(window.handle(), WM_CHAR, 0xDFB5, 0);
    CHECK_EQ(window.takeEvents().text.finished, "🎵");
}

}  // namespace
}  // namespace koolkey::test
