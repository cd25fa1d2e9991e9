#pragma once

#include <windows.h>

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "input/window_events.h"
#include "win32/key_layout.h"
#include "win32/key_sampler.h"
#include "win32/monitors.h"
#include "win32/shift_guard.h"
#include "win32/window_placement.h"

namespace koolkey {

// While it lives, timers tick each millisecond, the Windows key is off, and the display stays on. Nothing of
// it outlasts the process. It belongs to the window's thread, and only while the window has the focus.
class PlayGuard {
public:
    PlayGuard();
    ~PlayGuard();
    PlayGuard(const PlayGuard&) = delete;
    PlayGuard& operator=(const PlayGuard&) = delete;
};

// This is the game's window. The thread that creates it calls pump(); the rest is for the Core thread and
// never waits for the window.
class Window {
public:
    // The size is that of the client area, in pixels. It throws if Windows refuses.
    Window(SIZE size, bool fullscreen, KeySampler& sampler, const WindowOptions& options = {});
    ~Window() { DestroyWindow(handle_); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Handles messages and samples keys until stopPumping().
    void pump();

    // Call it once everything is saved: at the end of a session, Windows may then end the process.
    void stopPumping();
    WindowEvents takeEvents();
    // This is signalled when takeEvents() has something new.
    HANDLE wakeEvent() const { return wakeEvent_.get(); }
    HWND handle() const { return handle_; }
    HKL keyboardLayout() const { return GetKeyboardLayout(threadId_); }
    std::string labelOf(Chord chord) const;

    void setTitle(const std::string& title);
    // If Windows does not allow it, the taskbar button flashes.
    void comeToFront();
    void setFullscreen(bool fullscreen);
    void setInputMode(InputMode mode, const PerLane<Key>& lanes);
    // The IME puts its list of candidates beside this.
    void setCaret(const Rect& caret);
    // Makes the IME forget its unfinished text, which the game has kept.
    void abandonComposition();
    // What the player picks comes as offeredPaths.
    void askFor(Picking what);
    // What the player picks comes as savePath.
    void askWhereToSave(const std::string& suggestedName);

private:
    static constexpr UINT kRunTasksMessage = WM_APP;
    static constexpr UINT_PTR kCloseDialogsTimer = 1;

    static LRESULT CALLBACK dispatch(HWND handle, UINT message, WPARAM wParam, LPARAM lParam);
    // Each gives nothing for a message that Windows should handle too.
    std::optional<LRESULT> onInput(UINT message, WPARAM wParam, LPARAM lParam);
    std::optional<LRESULT> onWindowChange(UINT message, WPARAM wParam, LPARAM lParam);
    std::optional<LRESULT> onIme(UINT message, WPARAM wParam, LPARAM lParam);
    void placeImeWindows() const;
    // The IME hands over its unfinished text as finished.
    void completeComposition() const;
    void onCharacter(wchar_t unit);
    void onButtonDown(Key button, LPARAM position);
    void onFocus(bool focused);
    void onPlaceChange();
    void readMonitor();
    void readLayout();
    bool keepClientAtDpi(UINT dpi, SIZE& outer) const;

    template <class Change>
    void report(Change change) {
        {
            const std::scoped_lock lock(mutex_);
            change(events_);
        }
        SetEvent(wakeEvent_.get());
    }
    void post(std::function<void()> task);
    // Does nothing if another dialog is open.
    void postDialog(std::function<void()> show);
    void runPostedTasks();
    void updateGuard();

    KeySampler& sampler_;
    DWORD mostSavingMs_;
    DWORD threadId_ = GetCurrentThreadId();
    HWND handle_ = nullptr;
    bool pumping_ = true;
    bool picking_ = false;
    bool focused_ = false;
    std::wstring typedUnits_;  // A surrogate pair comes in two messages.
    ImeReader ime_{[this](std::string_view finished, const Composition& unfinished) {
        report([&](WindowEvents& events) {
            events.text.finished += finished;
            events.text.unfinished = unfinished;
        });
    }};
    Rect caret_;
    InputMode mode_ = InputMode::Menu;
    bool shiftIsLane_ = false;
    std::optional<PlayGuard> guard_;
    std::optional<ShiftGuard> shiftGuard_;
    WindowPlacement placement_;
    Monitor monitor_;

    mutable std::mutex mutex_;
    KeyLegends legends_;
    WindowEvents events_;
    std::deque<std::function<void()>> tasks_;
    UniqueHandle wakeEvent_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
    UniqueHandle stoppedEvent_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
};

}  // namespace koolkey
