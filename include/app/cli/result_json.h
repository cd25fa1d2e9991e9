#pragma once

#include <span>
#include <string>

#include "play/osu_play.h"
#include "play/performance.h"
#include "play/timing_report.h"

namespace koolkey {

// The output of --result and --judge: one line, without its end. `map` is in map time. Only a play from osu!
// has `osu`, only a live one `timing`, and only a replay `storedStalls`.
std::string resultJson(const Chart& map, const Performance& performance, const OsuPlay* osu = nullptr,
                       const TimingSummary* timing = nullptr, std::span<const Stall> storedStalls = {});

}  // namespace koolkey
