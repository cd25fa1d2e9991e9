#include "audio/sample_bank.h"

#include <limits>
#include <map>

#include "audio/frames.h"
#include "audio/track.h"

namespace koolkey {
namespace {

constexpr std::int64_t kNeverUsed = std::numeric_limits<std::int64_t>::max();
// A late press starts a note's sound after its time.
constexpr std::int64_t kLatePress = framesIn(700);

// Names repeat between a set, a skin and the built-in sounds; a path or an address does not.
using FileIdentity = std::pair<std::filesystem::path::string_type, const void*>;

FileIdentity identityOf(const Folder::File& file) {
    return {file.path.native(), file.bytes.data()};
}

// Opens the sample, and loads it if `wanted` still says so once its length is known.
template <class Wanted>
void openAndLoad(Sample& sample, const SystemCodecs& codecs, Wanted wanted) {
    try {
        const auto opened = sample.open(codecs);
        if (opened && wanted()) sample.load(*opened);
    } catch (...) {
        if (!sample.loaded()) sample.refuse(msg(kDecodingThrew));
    }
}

}  // namespace

SampleBank::SampleBank(const SoundSchedule& schedule, const SampleBank* earlier, Limits limits)
    : limits_(limits) {
    std::multimap<FileIdentity, std::shared_ptr<Sample>> known;
    if (earlier) {
        for (const Entry& entry : earlier->entries_)
            known.emplace(identityOf(entry.sample->file()), entry.sample);
    }
    for (const ScheduledSound& sound : schedule.sounds) {
        const Tempo tempo = sound.musical && schedule.tempo.rate != Rate{} ? schedule.tempo : Tempo{};
        const auto [first, last] = known.equal_range(identityOf(sound.file));
        const auto same =
            std::find_if(first, last, [&](auto& old) { return old.second->soundsTheSameAt(tempo); });
        entries_.push_back({same != last ? same->second : std::make_shared<Sample>(sound.file, tempo)});
    }
    for (const Cue& cue : schedule.cues) entries_[cue.sound].starts.push_back(frameAt(cue.ms));
}

std::int64_t SampleBank::Entry::nextUse(std::int64_t position) const {
    const std::int64_t length = sample->length();
    // Until its length is known, any earlier start may still be sounding.
    const auto next = length == Sample::kUnknownLength
                          ? starts.begin()
                          : std::ranges::lower_bound(starts, position - length - kLatePress);
    return next == starts.end() ? kNeverUsed : *next;
}

template <class Wanted>
SampleBank::Entry* SampleBank::soonestUnloaded(std::int64_t position, Wanted wanted) {
    Entry* soonest = nullptr;
    std::int64_t soonestUse = 0;
    for (Entry& entry : entries_) {
        if (entry.sample->loaded()) continue;
        const std::int64_t use = entry.nextUse(position);
        if ((soonest && use >= soonestUse) || !wanted(*entry.sample, use)) continue;
        soonest = &entry;
        soonestUse = use;
    }
    return soonest;
}

bool SampleBank::loadOneDue(std::int64_t position, std::int64_t until, const SystemCodecs& codecs) {
    Entry* entry = soonestUnloaded(position, [&](const Sample&, std::int64_t use) { return use <= until; });
    if (!entry) return false;
    Sample& sample = *entry->sample;
    openAndLoad(sample, codecs, [&] {
        if (entry->nextUse(position) > until) return false;
        if (sample.bytes() <= limits_.most) makeRoom(sample.bytes(), position, until);
        if (loadedBytes() + sample.bytes() <= limits_.most) return true;
        sample.refuse(msg("audio.no_room"));
        return false;
    });
    return true;
}

bool SampleBank::loadOneAhead(std::int64_t position, const SystemCodecs& codecs) {
    const std::int64_t room = limits_.budget - loadedBytes();
    Entry* entry = soonestUnloaded(position, [&](const Sample& sample, std::int64_t) {
        return sample.length() == Sample::kUnknownLength || sample.bytes() <= room;
    });
    if (!entry) return false;
    openAndLoad(*entry->sample, codecs, [&] { return entry->sample->bytes() <= room; });
    return true;
}

void SampleBank::makeRoom(std::int64_t bytes, std::int64_t position, std::int64_t until) {
    std::int64_t excess = loadedBytes() + bytes - limits_.budget;
    if (excess <= 0) return;
    std::multimap<std::int64_t, Sample*, std::greater<>> latestFirst;
    for (const Entry& entry : entries_) {
        const bool holdsMemory = entry.sample->loaded() && entry.sample->bytes() > 0;
        if (holdsMemory) latestFirst.emplace(entry.nextUse(position), entry.sample.get());
    }
    for (const auto& [use, sample] : latestFirst) {
        if (excess <= 0 || use <= until) return;
        sample->tryUnload();
        excess -= sample->bytes();
    }
}

Warnings SampleBank::takeWarnings() {
    Warnings warnings;
    for (Entry& entry : entries_) {
        if (entry.warned || entry.sample->warning().empty()) continue;
        warnings.push_back(entry.sample->warning());
        entry.warned = true;
    }
    return warnings;
}

std::int64_t SampleBank::loadedBytes() const {
    std::int64_t bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.sample->loaded() ? entry.sample->bytes() : 0;
    return bytes;
}

}  // namespace koolkey
