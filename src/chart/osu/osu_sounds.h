#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "chart/sound_table.h"
#include "osu_settings.h"

namespace koolkey {

// The sound fields of a hit object, as written.
struct OsuObjectSound {
    int bits = 0;  // 1 normal, 2 whistle, 4 finish, 8 clap.
    SampleChoice samples;
    int additionSet = 0;
    std::string_view file;

    // Fills in what the object leaves to its timing point.
    void inherit(const SampleChoice& point);
};

// Adds to a chart's hit sounds, each once. The names given must outlive it.
class OsuSoundTable {
public:
    OsuSoundTable(Chart& chart, SoundTable& names) : chart_(chart), names_(names) {}

    // Returns an index into Chart::hitSounds. Call inherit() on the sound first.
    std::uint32_t hitSound(const OsuObjectSound& written);

private:
    struct Key {
        std::uint64_t choices = 0;
        std::string_view file;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    HitSound resolve(const OsuObjectSound& written);
    std::uint32_t standardSound(int set, int index, std::string_view kind);

    Chart& chart_;
    SoundTable& names_;
    std::unordered_map<Key, std::uint32_t, KeyHash> hitSounds_;
    // Most notes sound like the one before. No real key is all zeros, since sets count from 1.
    Key lastKey_;
    std::uint32_t lastHitSound_ = 0;
};

}  // namespace koolkey
