#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "audio/sample.h"

namespace koolkey {

// A schedule's samples. All stay in memory if they fit the budget; if not, those needed soonest do.
// Any thread may index it, and one may load.
class SampleBank {
public:
    struct Limits {
        std::int64_t budget = 24 * kMegabyte;  // Only samples that are about to sound may exceed it.
        std::int64_t most = 192 * kMegabyte;   // A sample that would exceed it is silent.
    };

    // Shares the samples of `earlier` that would sound the same, so one thread must load for both.
    SampleBank(const SoundSchedule& schedule, const SampleBank* earlier, Limits limits);

    Sample& operator[](std::uint32_t sound) const { return *entries_[sound].sample; }

    // Each works on one sample, and returns false if none needs work. Once the first returns false, all that
    // start before `until` have known lengths, and all that sound from `position` to `until` are loaded.
    bool loadOneDue(std::int64_t position, std::int64_t until, const SystemCodecs& codecs);
    bool loadOneAhead(std::int64_t position, const SystemCodecs& codecs);

    Warnings takeWarnings();
    std::int64_t loadedBytes() const;

private:
    struct Entry {
        std::shared_ptr<Sample> sample;
        std::vector<std::int64_t> starts;
        bool warned = false;

        std::int64_t nextUse(std::int64_t position) const;
    };

    template <class Wanted>
    Entry* soonestUnloaded(std::int64_t position, Wanted wanted);
    void makeRoom(std::int64_t bytes, std::int64_t position, std::int64_t until);

    std::vector<Entry> entries_;
    Limits limits_;
};

}  // namespace koolkey
