#pragma once

#include <map>

#include "sync/lag_finder.h"
#include "store/cache_file.h"

namespace koolkey {

struct StoredLag {
    std::uint64_t musicStamp = 0;
    Lag lag;

    friend bool operator==(const StoredLag&, const StoredLag&) = default;
};

using LagTable = std::map<MapKey, StoredLag>;

extern const CacheFormat<LagTable> kLagCache;

}  // namespace koolkey
