#include "win32/clock.h"
#include <windows.h>

namespace koolkey {

Instant now() {
    static const double msPerTick = [] {
        LARGE_INTEGER frequency;
        QueryPerformanceFrequency(&frequency);
        return 1000.0 / static_cast<double>(frequency.QuadPart);
    }();
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return {static_cast<double>(ticks.QuadPart) * msPerTick};
}

}  // namespace koolkey
