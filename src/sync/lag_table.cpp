#include "sync/lag_table.h"

#include <cmath>

#include "store/stored_format.h"

namespace koolkey {
namespace {

constexpr StoredFormat kLagTableFormat{"KoolkeyL", 1};
constexpr std::size_t kStoredLagBytes = 25;

std::filesystem::path lagTableFile(const DataFolder& data) {
    return data.root() / "lags.index";
}

std::string lagTableBytes(const DataFolder& data) {
    Result<std::string> bytes = data.files().read(lagTableFile(data), 64 * kMegabyte);
    return bytes ? std::move(*bytes) : "";
}

}  // namespace

std::string encodeLagTable(const LagTable& table, std::uint32_t lagVersion) {
    FieldWriter out = kLagTableFormat.begin();
    out.number(lagVersion).count(table.size());
    for (const auto& [map, stored] : table) {
        out.number(map.value)
            .number(stored.musicStamp)
            .number<std::uint8_t>(stored.lag ? 1 : 0)
            .number(stored.lag.value_or(0));
    }
    return StoredFormat::finish(std::move(out));
}

LagTable decodeLagTable(std::string_view bytes, std::uint32_t lagVersion) {
    std::optional<StoredFormat::Opened> file = kLagTableFormat.open(bytes);
    if (!file || file->fields.number<std::uint32_t>() != lagVersion) return {};
    FieldReader& in = file->fields;
    LagTable table;
    for (std::size_t left = in.count(kStoredLagBytes); left > 0; --left) {
        StoredLag& stored = table[{in.number<std::uint64_t>()}];
        stored.musicStamp = in.number<std::uint64_t>();
        const bool sure = in.number<std::uint8_t>() != 0;
        const auto ms = in.number<double>();
        in.require(std::abs(ms) <= 1000);
        if (sure) stored.lag = ms;
    }
    return in.failed() || !in.atEnd() ? LagTable() : table;
}

LagTable loadLagTable(const DataFolder& data) {
    return decodeLagTable(lagTableBytes(data));
}

Status addToStoredLags(const DataFolder& data, LagTable added) {
    // No lock: a figure that two copies lose between them is measured again.
    const std::string bytes = lagTableBytes(data);
    if (kLagTableFormat.isNewer(bytes)) return {};
    added.merge(decodeLagTable(bytes));
    return data.save(lagTableFile(data), encodeLagTable(added));
}

}  // namespace koolkey
