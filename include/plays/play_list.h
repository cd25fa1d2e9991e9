#pragma once

#include <unordered_map>
#include <vector>

#include "library/song_search.h"
#include "plays/play.h"

namespace koolkey {

// All plays at one moment. It is shared as a constant, so any thread may read it.
class PlayList {
public:
    enum class Among { Own, All };

    // The plays may come in any order.
    explicit PlayList(std::vector<SharedPlay> plays = {});

    void add(const SharedPlay& play);

    PlaySpan all() const { return all_; }
    PlaySpan of(MapKey map) const;
    // Finds the most accurate play, then the highest score, that did not fail and had the same challenge. A
    // personal best is among our own plays. Gives null if there is none.
    SharedPlay best(MapKey map, const Mods& mods, Among among) const;
    PlayStats statsOf(MapKey map, const Mods& mods) const;

    bool complete = false;  // Until it is set, a map without plays may yet have some.
    std::vector<SkippedFiles>
        skipped;  // It counts osu!mania's plays that cannot be used, the most common reason first.

private:
    std::vector<SharedPlay> all_;
    std::unordered_map<MapKey, std::vector<SharedPlay>> byMap_;
};

// Gives the plays at `rate`, or at any without one, best first.
std::vector<SharedPlay> rankedPlays(PlaySpan plays, std::optional<Rate> rate);

}  // namespace koolkey
