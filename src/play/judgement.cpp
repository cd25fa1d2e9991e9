#include "play/judgement.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace koolkey {

std::string_view verdictName(Verdict verdict) {
    constexpr std::array<std::string_view, kVerdictCount> kNames{"Kool", "Cool", "Good", "Bad", "Miss"};
    return kNames[static_cast<std::size_t>(verdict)];
}

int verdictPoints(Verdict verdict) {
    constexpr std::array<int, kVerdictCount> kPoints{100, 80, 40, 20, 0};
    return kPoints[static_cast<std::size_t>(verdict)];
}

Verdict verdictWithin(const HitWindows& windows, std::int64_t distance) {
    if (distance <= windows.kool) return Verdict::Kool;
    if (distance <= windows.cool) return Verdict::Cool;
    if (distance <= windows.good) return Verdict::Good;
    return distance <= windows.bad ? Verdict::Bad : Verdict::Miss;
}

Verdict verdictOfPress(Millis error) {
    return std::min(verdictWithin(kPressWindows, std::abs(error)), Verdict::Bad);
}

}  // namespace koolkey
