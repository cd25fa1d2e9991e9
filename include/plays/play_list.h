#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "library/map_lineage.h"
#include "library/song_search.h"
#include "plays/play.h"

namespace koolkey {

// What decides which plays are the player's, and which map each belongs to.
struct PlayRules {
    bool countsOsu = true;  // While it is off, the plays in osu!'s folders are hidden, and kept.
    std::map<std::string, bool> players = {};  // See Settings::players.
    std::shared_ptr<const MapLinks> links = std::make_shared<const MapLinks>();

    friend bool operator==(const PlayRules&, const PlayRules&) = default;
};

// All plays at one moment. It is shared as a constant, so any thread may read it.
class PlayList {
public:
    enum class Among { Own, All };

    struct Player {
        int plays = 0;
        bool counts = false;
        bool unasked = false;  // Neither osu! nor the player has said whose name it is.
    };

    // The plays may come in any order. One of a map that has been edited gets the key of the listed map with
    // its notes.
    explicit PlayList(std::vector<SharedPlay> plays = {}, const PlayRules& rules = {});

    void add(const SharedPlay& play);
    void remove(PlayId id);

    // These two give only the player's own plays.
    PlaySpan all() const { return all_; }
    PlaySpan of(MapKey map) const;
    // Gives the map's plays by others, and those of its earlier versions.
    PlaySpan asideOf(MapKey map) const;
    // Looks among both. Gives null if it is not there.
    SharedPlay find(MapKey map, PlayId id) const;
    // Its keys are for other notes, so it can be neither watched nor judged again.
    bool isOfEarlierVersion(const Play& play) const;
    // Gives the names that plays from osu! have.
    const std::map<std::string, Player>& players() const { return players_; }
    // Finds the most accurate play, then the highest score, that did not fail and had the same challenge. A
    // personal best is among our own plays. Gives null if there is none.
    SharedPlay best(MapKey map, const Mods& mods, Among among) const;
    PlayStats statsOf(MapKey map, const Mods& mods) const;

    bool complete = false;  // Until it is set, a map without plays may yet have some.
    // It counts osu!mania's plays that cannot be used, the most common reason first.
    std::vector<SkippedFiles> skipped;

private:
    std::vector<SharedPlay> all_;
    std::unordered_map<MapKey, std::vector<SharedPlay>> byMap_;
    std::unordered_map<MapKey, std::vector<SharedPlay>> aside_;
    std::map<std::string, Player> players_;
    std::shared_ptr<const MapLinks> links_;
};

// Gives the plays at `rate`, or at any without one, best first.
std::vector<SharedPlay> rankedPlays(PlaySpan plays, std::optional<Rate> rate);

// Gives the map's own plays so ranked, and then those that are aside.
std::vector<SharedPlay> scoreTable(const PlayList& plays, MapKey map, std::optional<Rate> rate);

}  // namespace koolkey
