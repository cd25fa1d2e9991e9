// This file has what the window does with each message.
#include "win32/window.h"

#include <windowsx.h>

#include "win32/shell.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

constexpr UINT kGetDpiScaledSizeMessage = 0x02E4;  // MinGW's headers may lack the name.

BOOL CALLBACK closeIfDialog(HWND window, LPARAM /*unused*/) {
    if (GetWindow(window, GW_OWNER) && IsWindowVisible(window) && IsWindowEnabled(window))
        PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

}  // namespace

LRESULT CALLBACK Window::dispatch(HWND handle, UINT message, WPARAM wParam, LPARAM lParam) {
    if (message == WM_NCCREATE) {
        auto* created = static_cast<Window*>(reinterpret_cast<CREATESTRUCTW*>(lParam)->lpCreateParams);
        created->handle_ = handle;
        SetWindowLongPtrW(handle, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(created));
    }
    if (auto* window = reinterpret_cast<Window*>(GetWindowLongPtrW(handle, GWLP_USERDATA))) {
        if (const auto result = window->onInput(message, wParam, lParam)) return *result;
        if (const auto result = window->onIme(message, wParam, lParam)) return *result;
        if (const auto result = window->onWindowChange(message, wParam, lParam)) return *result;
    }
    return DefWindowProcW(handle, message, wParam, lParam);
}

std::optional<LRESULT> Window::onInput(UINT message, WPARAM wParam, LPARAM lParam) {
    switch (message) {
        case WM_KEYDOWN:
        case WM_SYSKEYDOWN: sampler_.noteKeyDown(wParam, lParam); return std::nullopt;
        case WM_CHAR: onCharacter(static_cast<wchar_t>(wParam)); return 0;
        case WM_LBUTTONDOWN: onButtonDown(Key::MouseLeft, lParam); return 0;
        case WM_RBUTTONDOWN: onButtonDown(Key::MouseRight, lParam); return 0;
        case WM_MBUTTONDOWN: onButtonDown(Key::MouseMiddle, lParam); return 0;
        case WM_XBUTTONDOWN:
            onButtonDown(GET_XBUTTON_WPARAM(wParam) == XBUTTON1 ? Key::MouseBack : Key::MouseForward, lParam);
            return TRUE;
        case WM_LBUTTONUP: ReleaseCapture(); return 0;
        case WM_MOUSEMOVE:
            report(
                [&](WindowEvents& events) { events.mouse = {GET_X_LPARAM(lParam), GET_Y_LPARAM(lParam)}; });
            return 0;
        case WM_MOUSEWHEEL:
            report([&](WindowEvents& events) {
                events.wheelSteps += GET_WHEEL_DELTA_WPARAM(wParam) / double{WHEEL_DELTA};
            });
            return 0;
        case WM_DROPFILES:
            report([&](WindowEvents& events) {
                for (auto& path : takeDroppedPaths(reinterpret_cast<HDROP>(wParam)))
                    events.offeredPaths.push_back(std::move(path));
            });
            return 0;
        case WM_INPUTLANGCHANGE:
            sampler_.mapLanesToLayout();
            readLayout();
            return std::nullopt;
        case WM_SYSCOMMAND: {
            // Alt and F10 would enter the menu's own message loop.
            const WPARAM command = wParam & 0xFFF0;
            const bool wouldBlank = command == SC_SCREENSAVE || command == SC_MONITORPOWER;
            if (command == SC_KEYMENU || (wouldBlank && guard_)) return 0;
            return std::nullopt;
        }
        default: return std::nullopt;
    }
}

std::optional<LRESULT> Window::onWindowChange(UINT message, WPARAM wParam, LPARAM lParam) {
    switch (message) {
        case kRunTasksMessage: runPostedTasks(); return 0;
        case WM_SETFOCUS: onFocus(true); return 0;
        case WM_KILLFOCUS: onFocus(false); return 0;
        case WM_CLOSE: report([](WindowEvents& events) { events.closeRequested = true; }); return 0;
        case WM_QUERYENDSESSION: return TRUE;  // Another program may still cancel it.
        case WM_ENDSESSION:
            if (wParam == FALSE) return 0;
            report([](WindowEvents& events) { events.closeRequested = events.sessionEnding = true; });
            // Windows may end the process as soon as this returns.
            WaitForSingleObject(stoppedEvent_.get(), mostSavingMs_);
            return 0;
        case WM_TIMER:
            if (wParam != kCloseDialogsTimer) return std::nullopt;
            EnumThreadWindows(threadId_, closeIfDialog, 0);
            return 0;
        case WM_NCLBUTTONDOWN:
        case WM_NCRBUTTONDOWN:
        case WM_ENTERSIZEMOVE:
            report([](WindowEvents& events) { events.dragged = true; });
            return std::nullopt;
        case WM_ERASEBKGND: return 1;
        case WM_PAINT:
            ValidateRect(handle_, nullptr);
            report([](WindowEvents& events) { events.needsPresent = true; });
            return 0;
        case WM_SIZE:
            report([&](WindowEvents& events) {
                events.minimised = wParam == SIZE_MINIMIZED;
                if (events.minimised) return;
                events.width = LOWORD(lParam);
                events.height = HIWORD(lParam);
            });
            return 0;
        case WM_DISPLAYCHANGE:
            placement_.refit(handle_, nullptr);
            readMonitor();
            return 0;
        case WM_SIZING: placement_.noteDrag(); return std::nullopt;
        case WM_WINDOWPOSCHANGED: onPlaceChange(); return std::nullopt;
        case kGetDpiScaledSizeMessage:
            return keepClientAtDpi(static_cast<UINT>(wParam), *reinterpret_cast<SIZE*>(lParam)) ? TRUE
                                                                                                : FALSE;
        case WM_DPICHANGED: placement_.refit(handle_, reinterpret_cast<const RECT*>(lParam)); return 0;
        case WM_WINDOWPOSCHANGING:
            placement_.constrain(handle_, *reinterpret_cast<WINDOWPOS*>(lParam));
            return std::nullopt;
        case WM_GETMINMAXINFO: {
            const SIZE smallest = outerSize(kSmallestClient, GetDpiForWindow(handle_));
            auto* limits = reinterpret_cast<MINMAXINFO*>(lParam);
            limits->ptMinTrackSize = {smallest.cx, smallest.cy};
            return 0;
        }
        case WM_SETCURSOR:
            if (!guard_ || mode_ != InputMode::Play || LOWORD(lParam) != HTCLIENT) return std::nullopt;
            SetCursor(nullptr);
            return TRUE;
        default: return std::nullopt;
    }
}

void Window::onCharacter(wchar_t unit) {
    typedUnits_ += unit;
    if (IS_HIGH_SURROGATE(unit)) return;
    report([&](WindowEvents& events) { events.text.finished += narrow(typedUnits_); });
    typedUnits_.clear();
}

void Window::onButtonDown(Key button, LPARAM position) {
    completeComposition();
    if (button == Key::MouseLeft) SetCapture(handle_);  // A slider follows the mouse out of the window.
    if (button == Key::MouseLeft || button == Key::MouseRight) {
        report([&](WindowEvents& events) {
            events.mouse = events.pressedAt = {GET_X_LPARAM(position), GET_Y_LPARAM(position)};
        });
    }
    sampler_.noteButtonDown(button);
}

void Window::onPlaceChange() {
    const std::optional<SIZE> size = placement_.noteChange(handle_);
    bool moved = false;
    if (MonitorFromWindow(handle_, MONITOR_DEFAULTTOPRIMARY) != monitor_.handle) {
        const std::string left = monitor_.name;
        readMonitor();
        // Windows moves a window off a monitor that is unplugged or asleep, which is nobody's choice.
        moved = monitor_.name != left && monitorNamed(left);
    }
    if (!size && !moved) return;
    report([&](WindowEvents& events) {
        if (size) events.chosenSize = Size{size->cx, size->cy};
        events.chosenMonitor = monitor_.name;
    });
}

void Window::readMonitor() {
    monitor_ = monitorOfWindow(handle_);
    report([&](WindowEvents& events) { events.displayHz = monitor_.hz; });
}

// The picture is scaled to the window, not to the DPI. So only the frame changes, and a stored size in pixels
// means the same on every monitor.
bool Window::keepClientAtDpi(UINT dpi, SIZE& outer) const {
    if (IsZoomed(handle_) || IsIconic(handle_)) return false;
    const SIZE frame = outerSize({}, GetDpiForWindow(handle_));
    outer = outerSize({outer.cx - frame.cx, outer.cy - frame.cy}, dpi);
    return true;
}

void Window::onFocus(bool focused) {
    if (!focused) completeComposition();
    focused_ = focused;
    report([&](WindowEvents& events) { events.focused = focused; });
    updateGuard();
    sampler_.setFocused(focused);
}

}  // namespace koolkey
