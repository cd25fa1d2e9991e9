#pragma once

#include "base/system_info.h"
#include "library/lazer/lazer_store.h"
#include "library/song_source.h"

namespace koolkey {

// Another game, whose files are only ever read.
struct FoundGame {
    // For settings.txt, so never to change: osu, lazer, quaver, etterna, stepmania, itgmania, outfox, malody.
    std::string id;
    std::string name;                   // To show.
    std::vector<SharedSource> sources;  // Never empty, and none lies inside another.
    // Those that hold skins, for listSkins(). They were not checked, but are on a drive that is at hand.
    std::vector<std::filesystem::path> skinFolders;
    std::vector<std::shared_ptr<LazerStore>> lazerStores;
    std::vector<std::string> playerNames;             // The settings of osu! and osu!lazer give them.
    std::vector<std::filesystem::path> scoreFolders;  // osu! stable's own, which hold scores.db.
    std::filesystem::path settingsFile = {};          // It is osu! stable's osu!.USER.cfg.
};

// Reads a few small settings files, and no song. A folder that is not at hand is taken on trust and left to
// the scan, so that it neither holds up the start nor loses its place in the index.
std::vector<FoundGame> findGames(const SystemInfo& computer, const FileSystem& disk);

// These two read lazer's database unless the scan has. The first leaves it to the scan to report a failure.
std::vector<LazerSkin> lazerSkinsOf(const std::vector<FoundGame>& games);
Result<LazerSkin> findLazerSkin(const std::vector<FoundGame>& games, std::string_view id);

}  // namespace koolkey
