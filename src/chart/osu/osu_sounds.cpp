#include "osu_sounds.h"
#include "chart/sound_table.h"

#include <algorithm>
#include <map>

namespace koolkey {
namespace {

constexpr int kQuietestHitSound = 5;
constexpr std::array<std::string_view, 3> kSampleSetNames{"normal", "soft", "drum"};
// The kinds are in the order of their bits.
constexpr std::array<std::string_view, 4> kHitSoundKinds{"normal", "whistle", "finish", "clap"};
constexpr int kAllHitSoundBits = 15;

int knownSampleSet(int set) {
    return set >= 1 && set <= std::ssize(kSampleSetNames) ? set : 1;
}

std::uint32_t standardSound(SoundTable& names, int set, int index, std::string_view kind) {
    const std::string name =
        std::string(kSampleSetNames[static_cast<std::size_t>(set - 1)]) + "-hit" + std::string(kind);
    if (index == 0) return names.sound("", name);
    return names.sound(index == 1 ? name : name + std::to_string(index), name);
}

HitSound resolveOsuSound(SoundTable& names, const OsuObjectSound& written) {
    const SampleChoice& samples = written.samples;
    HitSound hit{.volume = static_cast<std::uint8_t>(samples.volume), .keySound = !written.file.empty()};
    if (hit.keySound) {
        hit.slots[hit.count++] = names.sound(written.file, "normal-hitnormal");
    } else if (written.bits == 0 || (written.bits & 1) != 0) {
        // Unlike osu!'s other modes, mania puts no normal sound under additions by itself.
        hit.slots[hit.count++] = standardSound(names, samples.set, samples.index, kHitSoundKinds[0]);
    }
    for (std::size_t kind = 1; kind < kHitSoundKinds.size(); ++kind) {
        if ((written.bits >> kind & 1) == 0) continue;
        hit.slots[hit.count++] =
            standardSound(names, written.additionSet, samples.index, kHitSoundKinds[kind]);
    }
    return hit;
}

}  // namespace

void OsuObjectSound::inherit(const SampleChoice& point) {
    bits &= kAllHitSoundBits;
    samples.set = knownSampleSet(samples.set != 0 ? samples.set : point.set);
    samples.index = std::max(samples.index > 0 ? samples.index : point.index, 0);
    samples.volume = std::clamp(samples.volume > 0 ? samples.volume : point.volume, kQuietestHitSound, 100);
    additionSet = additionSet != 0 ? knownSampleSet(additionSet) : samples.set;
}

void addOsuHitSounds(Chart& chart, std::span<const OsuObjectSound> written) {
    SoundTable names(chart);
    std::map<OsuObjectSound, std::uint32_t> known;
    auto last = known.end();
    for (auto& lane : chart.timing) {
        for (Note& note : lane) {
            // Most notes sound like the one before.
            if (const OsuObjectSound& sound = written[note.order];
                last == known.end() || last->first != sound) {
                last = known.try_emplace(sound, static_cast<std::uint32_t>(known.size())).first;
                if (known.size() > chart.hitSounds.size())
                    chart.hitSounds.push_back(resolveOsuSound(names, sound));
            }
            note.hitSound = last->second;
        }
    }
}

}  // namespace koolkey
