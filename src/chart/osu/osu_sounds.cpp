#include "osu_sounds.h"

#include <algorithm>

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

}  // namespace

void OsuObjectSound::inherit(const SampleChoice& point) {
    bits &= kAllHitSoundBits;
    samples.set = knownSampleSet(samples.set != 0 ? samples.set : point.set);
    samples.index = std::max(samples.index > 0 ? samples.index : point.index, 0);
    samples.volume = std::clamp(samples.volume > 0 ? samples.volume : point.volume, kQuietestHitSound, 100);
    additionSet = additionSet != 0 ? knownSampleSet(additionSet) : samples.set;
}

std::size_t OsuSoundTable::KeyHash::operator()(const Key& key) const {
    const std::size_t choices = std::hash<std::uint64_t>{}(key.choices);
    return key.file.empty() ? choices : choices ^ std::hash<std::string_view>{}(key.file);
}

std::uint32_t OsuSoundTable::hitSound(const OsuObjectSound& written) {
    const SampleChoice& samples = written.samples;
    const int smallChoices = samples.volume << 8 | written.bits << 4 | written.additionSet << 2 | samples.set;
    const Key key{static_cast<std::uint64_t>(samples.index) << 16 | static_cast<std::uint64_t>(smallChoices),
                  written.file};
    if (key == lastKey_) return lastHitSound_;

    const auto [entry, added] =
        hitSounds_.try_emplace(key, static_cast<std::uint32_t>(chart_.hitSounds.size()));
    if (added) chart_.hitSounds.push_back(resolve(written));
    lastKey_ = key;
    lastHitSound_ = entry->second;
    return lastHitSound_;
}

HitSound OsuSoundTable::resolve(const OsuObjectSound& written) {
    const SampleChoice& samples = written.samples;
    HitSound hit{.volume = static_cast<std::uint8_t>(samples.volume), .keySound = !written.file.empty()};
    if (hit.keySound) {
        hit.slots[hit.count++] = names_.sound(written.file, "normal-hitnormal");
    } else if (written.bits == 0 || (written.bits & 1) != 0) {
        // Unlike osu!'s other modes, mania puts no normal sound under additions by itself.
        hit.slots[hit.count++] = standardSound(samples.set, samples.index, kHitSoundKinds[0]);
    }
    for (std::size_t kind = 1; kind < kHitSoundKinds.size(); ++kind) {
        if ((written.bits >> kind & 1) == 0) continue;
        hit.slots[hit.count++] = standardSound(written.additionSet, samples.index, kHitSoundKinds[kind]);
    }
    return hit;
}

std::uint32_t OsuSoundTable::standardSound(int set, int index, std::string_view kind) {
    std::string name(kSampleSetNames[static_cast<std::size_t>(set - 1)]);
    name += "-hit";
    name += kind;
    if (index == 0) return names_.sound("", name);
    return names_.sound(index == 1 ? name : name + std::to_string(index), name);
}

}  // namespace koolkey
