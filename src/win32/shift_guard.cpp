#include "win32/shift_guard.h"

#include <atomic>

namespace koolkey {
namespace {

template <class Feature>
struct ShiftShortcut {
    UINT get;
    UINT set;
    DWORD featureOn;
    DWORD shortcutOn;
    // It is null unless we have turned the shortcut off.
    std::atomic<ShiftGuard::SystemParameters> turnedOffBy = nullptr;

    void turnOff(ShiftGuard::SystemParameters parameters) {
        Feature feature{sizeof(Feature)};
        if (!parameters(get, sizeof feature, &feature, 0)) return;
        if ((feature.dwFlags & (featureOn | shortcutOn)) != shortcutOn) return;
        feature.dwFlags &= ~shortcutOn;
        if (parameters(set, sizeof feature, &feature, 0)) turnedOffBy = parameters;
    }

    void restore() {
        const ShiftGuard::SystemParameters parameters = turnedOffBy.exchange(nullptr);
        Feature feature{sizeof(Feature)};
        if (!parameters || !parameters(get, sizeof feature, &feature, 0)) return;
        feature.dwFlags |= shortcutOn;
        parameters(set, sizeof feature, &feature, 0);
    }
};

ShiftShortcut<STICKYKEYS> stickyKeys{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SKF_STICKYKEYSON,
                                     SKF_HOTKEYACTIVE};
ShiftShortcut<FILTERKEYS> filterKeys{SPI_GETFILTERKEYS, SPI_SETFILTERKEYS, FKF_FILTERKEYSON,
                                     FKF_HOTKEYACTIVE};

}  // namespace

ShiftGuard::ShiftGuard(SystemParameters parameters) {
    stickyKeys.turnOff(parameters);
    filterKeys.turnOff(parameters);
}

void ShiftGuard::restore() {
    stickyKeys.restore();
    filterKeys.restore();
}

}  // namespace koolkey
