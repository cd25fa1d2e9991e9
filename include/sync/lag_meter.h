#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "base/jobs.h"
#include "store/cache_file.h"
#include "sync/lag_finder.h"

namespace koolkey {

struct StoredLag {
    std::uint64_t musicStamp = 0;
    Lag lag;

    friend bool operator==(const StoredLag&, const StoredLag&) = default;
};

using LagTable = std::map<MapKey, StoredLag>;

extern const CacheFormat<LagTable> kLagCache;

// Measures maps' lags in the background, and keeps them in the data folder. Not thread-safe.
class LagMeter {
public:
    struct Request {
        MapKey map;
        std::function<Result<SharedMap>()> load;  // A job calls it.
    };

    LagMeter(Jobs& jobs, DataFolder data, SystemCodecs codecs);

    // Measures these in their order, in place of whatever was asked for before.
    void measure(std::vector<Request> maps);
    bool isMeasuring(MapKey map) const;
    // Gives nothing until the map has been measured, in this run or an earlier one.
    std::optional<Lag> lagOf(MapKey map) const;

private:
    void startNext();
    void store(LagTable added);

    JobQueue measuring_;
    JobQueue storing_;
    std::shared_ptr<LagFinder> finder_;
    std::shared_ptr<CacheFile<LagTable>> file_;
    std::optional<LagTable> table_;  // Nothing is measured before it has been read.
    LagTable measured_;              // It holds this run's figures.
    std::set<MapKey> checked_;       // These were compared with their music in this run.
    std::deque<Request> requests_;   // One stays here while it is measured.
    MapKey current_;
};

}  // namespace koolkey
