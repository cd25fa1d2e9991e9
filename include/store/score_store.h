#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "store/data_folder.h"
#include "store/replay.h"
#include "store/saver.h"

namespace koolkey {

struct StoredPlay {
    PlaySummary summary;
    std::filesystem::path file;
    std::shared_ptr<const Replay> unsaved;  // Until the file has been seen.

    // An error names the file.
    Result<Replay> replay(const FileSystem& files) const;
};

// Every finished play, one file each, never changed once written. A map's plays are read when first asked
// for, and then kept. For one thread. References and pointers last until the next add() or
// refresh().
class ScoreStore {
public:
    explicit ScoreStore(DataFolder data);

    // Lists the play at once, and returns the work of saving it.
    [[nodiscard]] SaveJob add(const Replay& replay);
    // Takes in what other copies of the game have saved or the player has removed. Returns whether there was
    // any.
    bool refresh(MapKey map);

    // Oldest first.
    const std::vector<StoredPlay>& plays(MapKey map);
    // The most accurate play, then the highest score, that did not fail and had the same rate, holds, mines
    // and scroll changes as `mods`. Null if there is none. Ask before add() to learn whether a play beats it.
    const StoredPlay* best(MapKey map, const Mods& mods);

    // Those that have been asked for or added to, and have plays.
    std::vector<MapKey> knownMaps() const;

    // Files that were set aside or skipped since the last call.
    Warnings takeWarnings();

private:
    struct OfMap {
        std::vector<StoredPlay> plays;
        std::set<std::string> skipped;  // Files that have been warned of.
        bool listed = false;
    };

    DataFolder data_;
    std::map<MapKey, OfMap> maps_;
    Warnings warnings_;
};

struct AllPlays {
    std::vector<StoredPlay> plays;  // Oldest first.
    Warnings warnings;
    bool complete = true;  // Unless a folder could not be listed, or the listing was stopped.
};

// The plays of all maps, as they are on the disk. It reads every file, so it is for a background thread. A
// file that is damaged costs only itself.
AllPlays listAllPlays(const DataFolder& data, const MayGoOn& mayGoOn);
// The same without opening a file, so each play has only its file and its map, and they are in no order.
AllPlays listPlayFiles(const DataFolder& data, const MayGoOn& mayGoOn);
// None if they cannot be listed just now. For any thread.
std::optional<int> countPlayFiles(const DataFolder& data, MapKey map);
// Changes when a play is saved or removed, and costs one listing.
std::uint64_t stampOfAllPlays(const DataFolder& data);

// Whether plays with these mods compete for one personal best.
bool isSameChallenge(const Mods& a, const Mods& b);
// The order of a score table: failed plays last, then by accuracy, then by score.
bool isBetterPlay(const PlaySummary& a, const PlaySummary& b);
// As ScoreStore::best(), among these.
const StoredPlay* bestPlay(const std::vector<StoredPlay>& plays, const Mods& mods);

}  // namespace koolkey
