#pragma once

#include "app/preferences.h"
#include "sync/lag_meter.h"
#include "sync/map_sync.h"

namespace koolkey {

// Keeps maps in step with their music, as far as the player wants that.
class MapSyncer {
public:
    MapSyncer(Jobs& jobs, const Environment& environment, Preferences& preferences)
        : lags_(jobs, environment.data, environment.codecs), preferences_(preferences) {}

    // Says how things stand now. It never waits for a measurement.
    MapSync syncOf(MapKey map, const std::string& setKey, const ChartFormat& format) const {
        return chooseSync(preferences_.syncsMaps(), preferences_.settings().setOffsetOf(setKey),
                          lags_.lagOf(map), format);
    }
    void measure(std::vector<LagMeter::Request> maps) {
        if (preferences_.syncsMaps()) lags_.measure(std::move(maps));
    }
    void measure(const SharedMap& map) {
        measure({{map->key, [map] { return Result<SharedMap>(map); }}});
    }
    LagMeter& lags() { return lags_; }

private:
    LagMeter lags_;
    Preferences& preferences_;
};

}  // namespace koolkey
