#include "app/sources.h"
#include <algorithm>

namespace koolkey {

void Sources::findGames() {
    using Found = Result<std::vector<FoundGame>>;
    finding_.replace([find = environment_.findGames](Job&) -> Found { return find(); },
                     [this](Found found) {
                         if (found) games_ = std::move(*found);
                         rescan();
                     });
}

OsuFolders Sources::osuFolders() const {
    OsuFolders osu;
    for (const FoundGame& game : games_) {
        if (countsOsu())
            osu.folders.insert(osu.folders.end(), game.scoreFolders.begin(), game.scoreFolders.end());
        osu.ownNames.insert(osu.ownNames.end(), game.playerNames.begin(), game.playerNames.end());
    }
    return osu;
}

void Sources::rescan() {
    if (finding_.busy()) return;  // A scan without the games would forget their songs.
    const FileSystem& files = environment_.data.files();
    std::vector<SharedSource> sources{folderSource(environment_.exeFolder / "maps", files)};
    for (const std::string& folder : settings_.songFolders)
        sources.push_back(folderSource(pathFromUtf8(folder), files, true));
    for (const FoundGame& game : games_) {
        if (!settings_.gamesTurnedOff.contains(game.id))
            sources.insert(sources.end(), game.sources.begin(), game.sources.end());
    }
    for (const std::string& folder : foldersOfThisRun_)
        sources.push_back(folderSource(pathFromUtf8(folder), files));
    library_.rescan(std::move(sources));
}

void Sources::addFolder(const std::string& folder, bool forThisRun) {
    forThisRun ? foldersOfThisRun_.push_back(folder)
               : static_cast<void>(settings_.songFolders.insert(folder));
    rescan();
}

std::string Sources::musicFolderToOffer() const {
    const std::filesystem::path& music = environment_.musicFolder;
    const auto holdsIt = [&music](const std::string& folder) {
        return folderSourceRoot(music).starts_with(folderSourceRoot(pathFromUtf8(folder)));
    };
    return music.empty() || std::ranges::any_of(settings_.songFolders, holdsIt) ? "" : utf8(music);
}

void Sources::forgetFolder(const std::string& folder) {
    settings_.songFolders.erase(folder);
    rescan();
}

void Sources::toggleGame(const std::string& id) {
    if (settings_.gamesTurnedOff.erase(id) == 0) settings_.gamesTurnedOff.insert(id);
    rescan();
}

}  // namespace koolkey
