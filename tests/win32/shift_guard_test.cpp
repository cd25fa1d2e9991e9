#include "win32/shift_guard.h"

#include <optional>

#include "support/harness.h"

namespace koolkey::test {
namespace {

// These stand in for Windows' settings, which a test must not change.
STICKYKEYS fakeSticky;
FILTERKEYS fakeFilter;

template <class Feature>
BOOL exchangeFeature(Feature& kept, bool isSet, UINT size, PVOID given) {
    Feature& feature = *static_cast<Feature*>(given);
    if (size != sizeof feature || feature.cbSize != sizeof feature) return FALSE;
    (isSet ? kept : feature) = isSet ? feature : kept;
    return TRUE;
}

BOOL WINAPI fakeSystemParameters(UINT action, UINT size, PVOID given, UINT savedOrAnnounced) {
    CHECK(savedOrAnnounced == 0);
    return action == SPI_GETSTICKYKEYS || action == SPI_SETSTICKYKEYS
               ? exchangeFeature(fakeSticky, action == SPI_SETSTICKYKEYS, size, given)
               : exchangeFeature(fakeFilter, action == SPI_SETFILTERKEYS, size, given);
}

}  // namespace

TEST("shift guard: the shortcuts are off while it lives, and back afterwards or at a crash") {
    for (const bool crashes : {false, true}) {
        fakeSticky = {sizeof fakeSticky, SKF_AVAILABLE | SKF_HOTKEYACTIVE};
        fakeFilter = {sizeof fakeFilter, FKF_AVAILABLE | FKF_HOTKEYACTIVE, 1000};
        std::optional<ShiftGuard> guard(std::in_place, fakeSystemParameters);
        CHECK(fakeSticky.dwFlags == SKF_AVAILABLE && fakeFilter.dwFlags == FKF_AVAILABLE);
        crashes ? ShiftGuard::restore() : guard.reset();
        CHECK(fakeSticky.dwFlags == (SKF_AVAILABLE | SKF_HOTKEYACTIVE));
        CHECK(fakeFilter.dwFlags == (FKF_AVAILABLE | FKF_HOTKEYACTIVE) && fakeFilter.iWaitMSec == 1000);
    }
}

TEST("shift guard: a feature that is in use, and a shortcut that the player turned off, stay as they are") {
    constexpr DWORD kInUse = SKF_STICKYKEYSON | SKF_HOTKEYACTIVE;
    fakeSticky = {sizeof fakeSticky, kInUse};
    fakeFilter = {sizeof fakeFilter, FKF_AVAILABLE};
    std::optional<ShiftGuard> guard(std::in_place, fakeSystemParameters);
    CHECK(fakeSticky.dwFlags == kInUse);
    guard.reset();
    CHECK(fakeSticky.dwFlags == kInUse && fakeFilter.dwFlags == FKF_AVAILABLE);
}

}  // namespace koolkey::test
