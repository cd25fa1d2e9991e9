#include "sync/lag_table.h"

#include <cmath>



namespace koolkey {
namespace {


constexpr std::size_t kStoredLagBytes = 25;


void writeLagTable(FieldWriter& out, const LagTable& table) {
out.count(table.size());
    for (const auto& [map, stored] : table) {
        out.number(map.value)
            .number(stored.musicStamp)
            .number<std::uint8_t>(stored.lag ? 1 : 0)
            .number(stored.lag.value_or(0));
    }
    }

LagTable readLagTable(FieldReader& in) {
LagTable table;
    for (std::size_t left = in.count(kStoredLagBytes); left > 0; --left) {
        StoredLag& stored = table[{in.number<std::uint64_t>()}];
        stored.musicStamp = in.number<std::uint64_t>();
        const bool sure = in.number<std::uint8_t>() != 0;
        const auto ms = in.number<double>();
        in.require(std::abs(ms) <= 1000);
        if (sure) stored.lag = ms;
    }
    return table;
}

}  // namespace

const CacheFormat<LagTable> kLagCache{"lags.index", {"KoolkeyL", 1}, kLagVersion, writeLagTable, readLagTable};

}  // namespace koolkey
