#pragma once

#include <memory>
#include <span>
#include <string>

#include "plays/evidence.h"
#include "store/data_folder.h"

namespace koolkey {

// It stays the same from run to run.
using PlayId = std::uint64_t;

// It stands for the name of someone whose replay has none.
constexpr std::string_view kUnnamedPlayer = "?";

// One finished play, made here or in osu!. Its keys stay in its file.
struct Play {
    PlayId id = 0;
    PlaySummary summary;
    // It is that of the code that gathered the evidence, or 0 for want of the map.
    std::uint32_t version = 0;
    PlayEvidence evidence;
    std::string file;

    // A play from osu! has a name once this release has seen its file. A .kkr with one is someone else's.
    std::string player;
    // These two are about plays from osu!.
    bool ownByOsu = false;  // osu! knows the player by that name, or has the play as a guest's.
    bool deleted = false;   // Its file is osu!'s, so it can only be hidden.
    // A list sets it to why the play is not among the map's own: a player's name, or that it is of an earlier
    // version.
    Message aside;
    std::shared_ptr<const Replay> unsaved;  // It is kept until the file has been seen.

    // This is the accuracy that the coach goes by.
    double accuracyWithoutStalls() const { return summary.score.accuracy() + evidence.stallCost; }
    // It is false if the player was away, or the game stalled, for much of the play.
    bool isWhollyStudied() const;
    // Reads the disk, so it belongs in a job. An error names the file.
    Result<Replay> replay(const FileSystem& files) const;

    friend bool operator==(const Play&, const Play&) = default;
};

using SharedPlay = std::shared_ptr<const Play>;
// Gives the name of its player.
Message shownNameOf(const Play& play);
// The oldest comes first.
using PlaySpan = std::span<const SharedPlay>;

// The name of our own file follows from its content.
PlayId playIdOf(MapKey map, std::string_view fileName);
// A play from osu! goes by its keys and not its date, which differs in a copy that came from osu!'s website.
PlayId playIdOf(MapKey map, Rate rate, const OsuPlay& play);
// Whether plays with these mods compete for one personal best.
bool isSameChallenge(const Mods& a, const Mods& b);
// Returns `mods`, changed as far as it takes to compete with `other`.
Mods withChallengeOf(const Mods& other, Mods mods);
// This is the order of a score table: failed plays last, then by accuracy, then by score.
bool isBetterPlay(const PlaySummary& a, const PlaySummary& b);

// Each of our own plays is one file in its map's folder, and is never changed once it is written.
std::filesystem::path scoreFolder(const DataFolder& data, MapKey map);
Play unsavedPlay(const DataFolder& data, const Replay& replay);
Status savePlay(const DataFolder& data, const Play& unsaved);
// Finds the stored play with the keys of a .kkr that was opened. Any other is someone else's: it is given as
// an unsaved play under their name, with the score that its keys earn on `map`.
Play playOfOpenedReplay(const DataFolder& data, const Replay& opened, const Chart& map);
// It is true as well if the folder cannot be listed.
bool mayHavePlayFiles(const DataFolder& data, MapKey map);

}  // namespace koolkey
