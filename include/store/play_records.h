#pragma once

#include <vector>

#include "chart/map_key_index.h"
#include "store/score_store.h"

namespace koolkey {

// What song select shows and sorts by of each map's plays, so that it need not wait for the disk. References
// and pointers last until the next change.
class PlayRecords {
public:
    struct Record {
        std::int64_t lastPlayed = 0;
        int plays = 0;               // At any rate, failed ones too.
        std::optional<Grade> grade;  // Of the personal best for the mods.

        // Whether it knows of a play that the other lacks.
        bool isAheadOf(const Record& other) const {
            return plays > other.plays || lastPlayed > other.lastPlayed;
        }
    };

    PlayRecords() = default;
    // From the plays of all maps, as listAllPlays() gives them.
    PlayRecords(const std::vector<StoredPlay>& plays, const Mods& mods);

    // Takes the other's mods, and each map of which it is ahead.
    void catchUpWith(const PlayRecords& other);
    // Both return whether a record has changed.
    bool set(MapKey map, const std::vector<StoredPlay>& plays);
    bool setMods(const Mods& mods);

    // Until then, a map without a record may yet have plays.
    void markListed() { listed_ = true; }
    bool listed() const { return listed_; }

    Record of(MapKey map) const { return find(map).record; }
    // They lack their texts and their files.
    const std::vector<StoredPlay>& playsOf(MapKey map) const { return find(map).plays; }
    // As ScoreStore::best().
    const StoredPlay* bestOf(MapKey map) const { return bestPlay(playsOf(map), mods_); }
    // With each map that has a record, and that record.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const OfMap& each : maps_) visit(each.map, each.record);
    }

private:
    struct OfMap {
        MapKey map;
        std::vector<StoredPlay> plays;
        Record record;
    };

    const OfMap& find(MapKey map) const;
    OfMap& placeFor(MapKey map);
    void sumUp(OfMap& map) const;

    Mods mods_;
    bool listed_ = false;
    std::vector<OfMap> maps_;
    MapKeyIndex places_;  // In `maps_`.
};

}  // namespace koolkey
