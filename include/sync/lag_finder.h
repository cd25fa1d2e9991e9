#pragma once

#include "audio/sync/lag.h"
#include "base/stop_token.h"
#include "chart/loaded_map.h"

namespace koolkey {

// How long after a map's notes their sounds begin, in map time. None when unsure.
using Lag = std::optional<double>;

// Changes with the map's music, as far as can be told without reading it.
std::uint64_t musicStampOf(const Chart& chart, const Folder& set);

// Measures maps against their music. Maps that follow each other with the same music have it decoded once.
class LagFinder {
public:
    explicit LagFinder(SystemCodecs codecs) : codecs_(std::move(codecs)) {}

    // An error is one that may pass: the music could not be read, or the work was stopped.
    Result<Lag> lagOf(const Chart& chart, const Folder& set, const StopToken& stop = {});

private:
    SystemCodecs codecs_;
    std::optional<AttackCurve> curve_;
    std::pair<std::filesystem::path, std::uint64_t> curveOf_;
};

}  // namespace koolkey
