#include "sync/lag_meter.h"

#include <algorithm>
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

const CacheFormat<LagTable> kLagCache{
    "lags.index", {"KoolkeyL", 1}, kLagVersion, writeLagTable, readLagTable};

LagMeter::LagMeter(Jobs& jobs, DataFolder data, SystemCodecs codecs)
    : measuring_(jobs, Priority::Background),
      storing_(jobs, Priority::Save),
      finder_(std::make_shared<LagFinder>(std::move(codecs))),
      file_(std::make_shared<CacheFile<LagTable>>(std::move(data), kLagCache)) {
    storing_.add([file = file_](Job& job) { return file->load(job.warnings); },
                 [this](LagTable table) {
                     table_ = std::move(table);
                     startNext();
                 });
}

void LagMeter::measure(std::vector<Request> maps) {
    std::erase_if(maps, [this](const Request& request) { return checked_.contains(request.map); });
    requests_.assign(maps.begin(), maps.end());
    if (!isMeasuring(current_)) measuring_.cancel();
    startNext();
}

bool LagMeter::isMeasuring(MapKey map) const {
    return std::ranges::count(requests_, map, &Request::map) > 0;
}

std::optional<Lag> LagMeter::lagOf(MapKey map) const {
    if (!table_ || !table_->contains(map)) return std::nullopt;
    return std::optional<Lag>(std::in_place, table_->at(map).lag);
}

void LagMeter::startNext() {
    if (!table_ || requests_.empty() || measuring_.busy()) return;
    current_ = requests_.front().map;
    const auto known = table_->contains(current_) ? std::optional(table_->at(current_)) : std::nullopt;
    const auto work = [finder = finder_, load = requests_.front().load,
                       known](Job& job) -> Result<StoredLag> {
        const Result<SharedMap> map = load();
        if (!map) return map.error();
        const std::uint64_t stamp = musicStampOf((*map)->chart, (*map)->folder);
        if (known && known->musicStamp == stamp) return *known;
        const Result<Lag> lag = finder->lagOf((*map)->chart, (*map)->folder, job.stop);
        if (!lag) return lag.error();
        return StoredLag{stamp, *lag};
    };
    measuring_.add(work, [this, known](const Result<StoredLag>& found) {
        // What could not be read counts as unsure, but is not stored.
        (*table_)[current_] = found ? *found : StoredLag();
        checked_.insert(current_);
        std::erase_if(requests_, [this](const Request& each) { return each.map == current_; });
        if (found && *found != known) {
            measured_[current_] = *found;
            store(measured_);
        }
        startNext();
    });
}

void LagMeter::store(LagTable added) {
    storing_.stop();
    storing_.add([file = file_, added = std::move(added)](Job& job) mutable {
        added.merge(file->load(job.warnings));  // Another copy of the game may have added to it.
        file->save(added, job.warnings);
    });
}

}  // namespace koolkey
