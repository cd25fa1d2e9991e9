#pragma once

#include <map>

#include "chart/chart.h"
#include "chart/line_log.h"

namespace koolkey {

// Adds to a chart's sounds and samples, each name once.
class SoundTable {
public:
    explicit SoundTable(Chart& chart);

    // Returns an index into Chart::sounds.
    std::uint32_t sound(std::string_view file, std::string_view fallback);
    // Returns an index into Chart::hitSounds: the usual tap, or `file` as a key sound. Volume is in percent.
    std::uint32_t plainHit(std::string_view file = {}, int volume = 100);
    std::uint32_t hit(const HitSound& sounds);
    // A sample that is past a limit is dropped, with a warning. Sort Chart::samples afterwards.
    void addSample(double time, std::string_view file, double volume, const char* line, LineLog& log);

private:
    Chart& chart_;
    std::map<SoundName, std::uint32_t> sounds_;
    std::map<std::array<std::uint32_t, 5>, std::uint32_t> hits_;
};

}  // namespace koolkey
