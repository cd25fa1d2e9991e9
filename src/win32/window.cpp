#include "win32/window.h"

#include <imm.h>
#include <mmsystem.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "win32/shell.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

// It names no target window, as RIDEV_REMOVE demands; raw input then follows the focus.
void registerRawKeyboard(DWORD flags) {
    constexpr USHORT kGenericDesktopPage = 1;
    constexpr USHORT kKeyboardUsage = 6;
    const RAWINPUTDEVICE keyboard{kGenericDesktopPage, kKeyboardUsage, flags, nullptr};
    RegisterRawInputDevices(&keyboard, 1, sizeof keyboard);
}

}  // namespace

PlayGuard::PlayGuard() {
    // Only the flag is wanted: WM_INPUT is left to Windows, and WM_KEYDOWN and Alt+Tab still work.
    registerRawKeyboard(RIDEV_NOHOTKEYS);
    timeBeginPeriod(1);
    SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED);
}

PlayGuard::~PlayGuard() {
    SetThreadExecutionState(ES_CONTINUOUS);
    timeEndPeriod(1);
    registerRawKeyboard(RIDEV_REMOVE);
}

Window::Window(SIZE size, bool fullscreen, KeySampler& sampler, const WindowOptions& options)
    : sampler_(sampler),
      mostSavingMs_(options.mostSavingMs),
      monitor_(monitorNamed(options.monitor).value_or(monitorOfWindow(nullptr))) {
    WNDCLASSW type{};
    type.lpfnWndProc = dispatch;
    type.hInstance = GetModuleHandleW(nullptr);
    type.hIcon = LoadIconW(type.hInstance, MAKEINTRESOURCEW(1));
    type.hCursor = LoadCursorW(nullptr, IDC_ARROW);
    type.lpszClassName = L"Koolkey";
    RegisterClassW(&type);

    // The window is small at first: its frame is known only once it has its monitor's DPI.
    const RECT at = centredWindow(kSmallestClient, {}, describeMonitor(monitor_.handle).rcWork);
    if (!CreateWindowExW(WS_EX_ACCEPTFILES, type.lpszClassName, L"Koolkey", kWindowedStyle, at.left, at.top,
                         at.right - at.left, at.bottom - at.top, nullptr, nullptr, type.hInstance, this)) {
        throw std::runtime_error("Windows could not open a window.");
    }
    ImmAssociateContextEx(handle_, nullptr, 0);
    placement_.placeFirst(handle_, size, options.fit);
    placement_.setFullscreen(handle_, fullscreen);
    ShowWindow(handle_, SW_SHOWNORMAL);
    readMonitor();
    readLayout();
}

// It is done here because any other thread would first wait 30 ms for Wine to connect it to the display.
void Window::readLayout() {
    const KeyLegends legends(GetKeyboardLayout(0));
    report([&](WindowEvents& events) {
        legends_ = legends;
        events.needsPresent = true;
    });
}

std::string Window::labelOf(Chord chord) const {
    const std::scoped_lock lock(mutex_);
    return legends_.labelOf(chord);
}

void Window::pump() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
    while (pumping_) {
        MsgWaitForMultipleObjectsEx(0, nullptr, sampler_.restMs(), QS_ALLINPUT, MWMO_INPUTAVAILABLE);
        MSG message;
        while (PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE)) {
            if (mode_ == InputMode::Text) TranslateMessage(&message);
            DispatchMessageW(&message);
        }
        ime_.onIdle();
        sampler_.sample();
    }
}

WindowEvents Window::takeEvents() {
    const std::scoped_lock lock(mutex_);
    const WindowEvents lasting{events_.width, events_.height,    events_.focused,       events_.minimised,
                               events_.mouse, events_.pressedAt, events_.sessionEnding, events_.displayHz};
    return std::exchange(events_, lasting);
}

void Window::post(std::function<void()> task) {
    {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    PostMessageW(handle_, kRunTasksMessage, 0, 0);
}

void Window::runPostedTasks() {
    // They run one at a time, so that those behind a dialog are run from its message loop.
    for (std::unique_lock lock(mutex_); !tasks_.empty(); lock.lock()) {
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }
}

void Window::stopPumping() {
    post([this] {
        pumping_ = false;
        // It goes by a timer, because the dialog may not have its window yet, or may have opened another.
        constexpr UINT kEveryMs = 50;
        if (picking_) SetTimer(handle_, kCloseDialogsTimer, kEveryMs, nullptr);
    });
    SetEvent(stoppedEvent_.get());
}

void Window::setTitle(const std::string& title) {
    std::wstring text = widen(title);
    std::ranges::replace_if(text, [](wchar_t c) { return c < L' '; }, L' ');
    post([this, text] { SetWindowTextW(handle_, text.c_str()); });
}

void Window::comeToFront() {
    post([this] {
        if (IsIconic(handle_)) ShowWindow(handle_, SW_RESTORE);
        SetForegroundWindow(GetLastActivePopup(handle_));
    });
}

void Window::setFullscreen(bool fullscreen) {
    post([this, fullscreen] { placement_.setFullscreen(handle_, fullscreen); });
}

void Window::setInputMode(InputMode mode, const PerLane<Key>& lanes) {
    post([this, mode, lanes] {
        if ((mode == InputMode::Text) != (mode_ == InputMode::Text)) {
            completeComposition();
            ImmAssociateContextEx(handle_, nullptr, mode == InputMode::Text ? IACE_DEFAULT : 0);
        }
        mode_ = mode;
        shiftIsLane_ = std::ranges::any_of(
            lanes, [](Key key) { return key == Key::LeftShift || key == Key::RightShift; });
        updateGuard();
        if (mode == InputMode::Tapping || mode == InputMode::Play) {
            sampler_.watchLanes(lanes);
        } else {
            sampler_.unwatchLanes();
        }
        if (GetActiveWindow() == handle_)
            SetCursor(mode == InputMode::Play ? nullptr : LoadCursorW(nullptr, IDC_ARROW));
    });
}

void Window::postDialog(std::function<void()> show) {
    post([this, show = std::move(show)] {
        if (!pumping_ || std::exchange(picking_, true)) return;
        show();
        picking_ = false;
        KillTimer(handle_, kCloseDialogsTimer);
    });
}

void Window::askFor(Picking what) {
    postDialog([this, what] {
        const std::vector<std::filesystem::path> picked = pickPaths(handle_, what);
        report([&](WindowEvents& events) {
            events.offeredPaths.insert(events.offeredPaths.end(), picked.begin(), picked.end());
        });
    });
}

void Window::askWhereToSave(const std::string& suggestedName) {
    postDialog([this, suggestedName] {
        const std::optional<std::filesystem::path> picked = pickSavePath(handle_, suggestedName);
        report([&](WindowEvents& events) { events.savePath = picked; });
    });
}

void Window::updateGuard() {
    if ((mode_ != InputMode::Tapping && mode_ != InputMode::Play) || !focused_) {
        guard_.reset();
    } else if (!guard_) {
        guard_.emplace();
    }
    if (!guard_ || !shiftIsLane_) {
        shiftGuard_.reset();
    } else if (!shiftGuard_) {
        shiftGuard_.emplace();
    }
}

}  // namespace koolkey
