#include "app/stage/map_sound.h"

#include <algorithm>
#include <map>
#include <set>

#include "chart/set_sounds.h"

namespace koolkey {
namespace {

// "hitclap" stands in for "soft-hitclap" and the other sample sets' claps.
const Folder::File* findHitSound(const Folder& folder, const std::string& name, const std::string& standard) {
    if (const Folder::File* file = findSoundFile(folder, name)) return file;
    if (standard.empty() || !name.starts_with(standard)) return nullptr;
    return findSoundFile(folder, standard.substr(standard.find('-') + 1));
}

float gainOfPercent(int percent) {
    return static_cast<float>(percent) / 100;
}

class CueBuilder {
public:
    CueBuilder(const Chart& chart, const Folder& set, const Folder& skin, const Folder& builtIn,
               SoundSchedule& schedule)
        : chart_(chart), schedule_(schedule) {
        for (const SoundName& name : chart.sounds) {
            const Folder::File* own = findHitSound(set, name.file, name.fallback);
            const Folder::File* skinned = findHitSound(skin, name.fallback, name.fallback);
            files_.push_back({own, skinned ? skinned : findSoundFile(builtIn, name.fallback)});
        }
    }

    void addNotes(bool keySounded) {
        for (int lane = 0; lane < kLaneCount; ++lane) {
            for (const Note& note : chart_.timing[lane]) {
                const HitSound& hit = chart_.hitSounds[note.hitSound];
                for (const std::uint32_t sound : hit.sounds()) {
                    const Choice& choice = files_[sound];
                    const Cue cue{.ms = static_cast<double>(note.start),
                                  .gain = gainOfPercent(hit.volume),
                                  .lane = lane};
                    add(cue, choice.own ? choice.own : choice.fallback,
                        choice.own && (hit.keySound || keySounded));
                }
            }
        }
    }

    void addSampleEvents(Warnings& warnings) {
        std::set<std::string> missing;
        for (const SampleEvent& event : chart_.samples) {
            if (!files_[event.sound].own) missing.insert(chart_.sounds[event.sound].file);
            add({.ms = event.time, .gain = gainOfPercent(event.volume)}, files_[event.sound].own, true);
        }
        if (missing.empty()) return;
        warnings.push_back(named(*missing.begin(), missing.size() > 1
                                                       ? msg("stage.samples_missing", missing.size() - 1)
                                                       : msg("stage.sample_missing")));
    }

private:
    struct Choice {
        const Folder::File* own = nullptr;
        const Folder::File* fallback = nullptr;
    };

    void add(Cue cue, const Folder::File* file, bool musical) {
        if (!file) return;
        const auto [place, isNew] =
            places_.try_emplace({file, musical}, static_cast<std::uint32_t>(schedule_.sounds.size()));
        if (isNew) schedule_.sounds.push_back({*file, musical});
        cue.sound = place->second;
        schedule_.cues.push_back(cue);
    }

    const Chart& chart_;
    SoundSchedule& schedule_;
    std::vector<Choice> files_;  // For each of the chart's sounds.
    std::map<std::pair<const Folder::File*, bool>, std::uint32_t> places_;
};

}  // namespace

SoundSchedule musicSchedule(const Chart& played, Tempo tempo, const Folder& set, Warnings& warnings) {
    SoundSchedule schedule{.tempo = tempo, .musicStart = played.info.musicStart};
    if (const Folder::File* music = findMusic(set, played.info)) {
        schedule.music = *music;
    } else if (!played.info.audioFile.empty()) {
        warnings.push_back(named(played.info.audioFile, msg("stage.no_music")));
    }
    return schedule;
}

SoundSchedule mapSchedule(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin,
                          const Folder& builtIn, Warnings& warnings) {
    SoundSchedule schedule = musicSchedule(played, tempo, set, warnings);
    CueBuilder builder(played, set, skin, builtIn, schedule);
    builder.addNotes(isKeySounded(played, set));
    builder.addSampleEvents(warnings);
    std::ranges::stable_sort(schedule.cues, {}, &Cue::ms);
    return schedule;
}

}  // namespace koolkey
