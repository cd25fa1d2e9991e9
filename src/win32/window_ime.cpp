// The game draws an IME's unfinished text itself, and leaves only the list of candidates to the IME.
#include "win32/window.h"

#include <imm.h>

#include <algorithm>

#include "win32/wide.h"

namespace koolkey {
namespace {

// It is null while the IME is off.
auto imeContextOf(HWND window) {
    return own(ImmGetContext(window), [window](HIMC context) { ImmReleaseContext(window, context); });
}

std::wstring imeText(HIMC context, DWORD part) {
    const LONG bytes = std::max(ImmGetCompositionStringW(context, part, nullptr, 0), 0L);
    std::wstring text(bytes / sizeof(wchar_t), L'\0');
    if (bytes > 0) ImmGetCompositionStringW(context, part, text.data(), bytes);
    return text;
}

Composition compositionOf(HIMC context, LPARAM changes) {
    if ((changes & (GCS_COMPSTR | GCS_COMPATTR | GCS_CURSORPOS)) == 0) return {};
    const std::wstring text = imeText(context, GCS_COMPSTR);
    // A Korean IME keeps its cursor before the syllable.
    if ((changes & GCS_CURSORPOS) == 0 || (changes & CS_NOMOVECARET) != 0) return {narrow(text)};
    const std::wstring before =
        text.substr(0, LOWORD(ImmGetCompositionStringW(context, GCS_CURSORPOS, nullptr, 0)));
    const auto characters = std::ssize(before) - std::ranges::count_if(before, [](wchar_t unit) {
                                return IS_LOW_SURROGATE(unit);
                            });
    return {narrow(text), static_cast<std::size_t>(characters)};
}

}  // namespace

std::optional<LRESULT> Window::onIme(UINT message, WPARAM wParam, LPARAM lParam) {
    switch (message) {
        case WM_IME_SETCONTEXT:
            return DefWindowProcW(handle_, message, wParam, lParam & ~LPARAM{ISC_SHOWUICOMPOSITIONWINDOW});
        case WM_IME_STARTCOMPOSITION: placeImeWindows(); return 0;
        case WM_IME_COMPOSITION:
            // Windows must not see it, or it would send the finished text again as WM_CHAR.
            if (const auto context = imeContextOf(handle_)) {
                const std::wstring finished =
                    lParam & GCS_RESULTSTR ? imeText(context.get(), GCS_RESULTSTR) : std::wstring();
                ime_.onComposition(narrow(finished), compositionOf(context.get(), lParam));
            }
            return 0;
        case WM_IME_ENDCOMPOSITION: ime_.onEnd(); return std::nullopt;
        default: return std::nullopt;
    }
}

void Window::setCaret(const Rect& caret) {
    post([this, caret] {
        caret_ = caret;
        placeImeWindows();
    });
}

// Some IMEs go by the one form, and some by the other.
void Window::placeImeWindows() const {
    const auto context = imeContextOf(handle_);
    if (!context) return;
    COMPOSITIONFORM composition{CFS_POINT, {caret_.x, caret_.y}, {}};
    ImmSetCompositionWindow(context.get(), &composition);
    CANDIDATEFORM candidates{
        0, CFS_EXCLUDE, {caret_.x, caret_.y}, {caret_.x, caret_.y, caret_.right(), caret_.bottom()}};
    ImmSetCandidateWindow(context.get(), &candidates);
}

void Window::completeComposition() const {
    if (ime_.composing()) ImmNotifyIME(imeContextOf(handle_).get(), NI_COMPOSITIONSTR, CPS_COMPLETE, 0);
}

void Window::abandonComposition() {
    post([this] {
        ime_.abandon([this] { ImmNotifyIME(imeContextOf(handle_).get(), NI_COMPOSITIONSTR, CPS_CANCEL, 0); });
    });
}

}  // namespace koolkey
