#pragma once

#include "library/song_list.h"
#include "store/play_records.h"

namespace koolkey {

// A copy of the play records, by the numbers of one list's maps. To find each by its key would take longer
// than the rest of a search.
class NumberedRecords {
public:
    NumberedRecords(const SongList& songs, const PlayRecords& records) : places_(songs.mapCount()) {
        records.forEach([&](MapKey key, const PlayRecords::Record& record) {
            const std::optional<MapNumber> map = songs.numberOf(key);
            if (!map) return;
            places_[*map] = static_cast<std::uint32_t>(records_.size());
            records_.push_back(record);
        });
    }

    const PlayRecords::Record& of(MapNumber map) const { return records_[places_[map]]; }

private:
    std::vector<std::uint32_t> places_;
    std::vector<PlayRecords::Record> records_ =
        std::vector<PlayRecords::Record>(1);  // The first is for no plays.
};

}  // namespace koolkey
