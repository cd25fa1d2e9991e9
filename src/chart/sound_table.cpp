#include "chart/sound_table.h"

#include <algorithm>
#include <cmath>

#include "chart/limits.h"

namespace koolkey {

SoundTable::SoundTable(Chart& chart) : chart_(chart) {
    for (const SoundName& name : chart.sounds) {
        sounds_.emplace(name, static_cast<std::uint32_t>(sounds_.size()));
    }
}

std::uint32_t SoundTable::sound(std::string_view file, std::string_view fallback) {
    const auto [entry, added] = sounds_.try_emplace({std::string(file), std::string(fallback)},
                                                    static_cast<std::uint32_t>(chart_.sounds.size()));
    if (added) chart_.sounds.push_back(entry->first);
    return entry->second;
}

std::uint32_t SoundTable::plainHit(std::string_view file, int volume) {
    return hit({.slots = {sound(file, "normal-hitnormal")},
                .count = 1,
                .volume = static_cast<std::uint8_t>(std::clamp(volume, 0, 100)),
                .keySound = !file.empty()});
}

std::uint32_t SoundTable::hit(const HitSound& sounds) {
    const auto& slots = sounds.slots;
    const auto rest = static_cast<std::uint32_t>(sounds.count << 8 | sounds.volume);
    const auto [entry, added] = hits_.try_emplace({slots[0], slots[1], slots[2], slots[3], rest},
                                                  static_cast<std::uint32_t>(chart_.hitSounds.size()));
    if (added) chart_.hitSounds.push_back(sounds);
    return entry->second;
}

void SoundTable::addSample(double time, std::string_view file, double volume, const char* line,
                           LineLog& log) {
    if (std::isnan(time) || time < kEarliestMapTime || time > kLatestMapTime) {
        log.warn(line, "map.sample_out_of_range");
    } else if (std::ssize(chart_.samples) == kMostNotes) {
        log.warn(line, "map.too_many_samples");
    } else {
        chart_.samples.push_back(
            {time, sound(file, ""), static_cast<std::uint8_t>(std::clamp(volume, 0.0, 100.0))});
    }
}

}  // namespace koolkey
