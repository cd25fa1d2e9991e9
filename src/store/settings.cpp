#include "store/settings.h"

#include <algorithm>

namespace koolkey {

bool Settings::* Settings::switchOf(HudPart part) {
    constexpr PerHudPart<bool Settings::*> kSwitches{
        {&Settings::judgementDisplay, &Settings::hitErrorBar, &Settings::comboDisplay, &Settings::lifeDisplay,
         &Settings::scoreDisplay, &Settings::paceDisplay, &Settings::countsDisplay, &Settings::titleDisplay,
         &Settings::progressDisplay}};
    return kSwitches[part];
}

void Settings::nudgeScrollSpeed(double by) {
    scrollSpeed = std::clamp<double>(scrollSpeed + by, kScrollSpeeds.least, kScrollSpeeds.most);
}

int Settings::audioOffsetOf(const std::string& device) const {
    const auto found = audioOffsets.find(device);
    return found == audioOffsets.end() ? 0 : found->second;
}

std::optional<int> Settings::setOffsetOf(const std::string& setKey) const {
    auto found = setOffsets.find(setKey);
    // A line of an earlier release holds until the library has seen its song.
    if (found == setOffsets.end()) found = setOffsets.find(withoutMusicMark(setKey));
    return found == setOffsets.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace koolkey
