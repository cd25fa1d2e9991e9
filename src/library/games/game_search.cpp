#include "game_search.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/text.h"
#include "library/games/game_settings.h"
#include "library/lazer/lazer_store.h"

namespace koolkey {
namespace {

// The registry and a settings file often spell one folder in different cases.
bool liesIn(const std::string& folder, const std::string& outer) {
    return foldCase(folder).starts_with(foldCase(outer));
}

}  // namespace

std::filesystem::path pathBelow(const std::filesystem::path& folder, std::string_view name) {
    return folder.empty() ? folder : pathFromUtf8(folderText(folder) + std::string(name));
}

bool GameSearch::canLookAt(const Path& path) const {
    if (path.empty()) return false;
    // An office may keep it on the network, but then the game's own data is there too.
    const bool roaming =
        !computer_.roamingData.empty() && utf8(path).starts_with(folderText(computer_.roamingData));
    return roaming || computer_.isAtHand(path);
}

bool GameSearch::sees(const Path& path) const {
    return canLookAt(path) && disk_.exists(path);
}

bool GameSearch::mayExist(const Path& path) const {
    return !path.empty() && (!canLookAt(path) || sees(path));
}

std::string GameSearch::settingsIn(const Path& file) const {
    return canLookAt(file) ? readGameSettings(disk_, file) : std::string();
}

std::vector<GameSearch::Path> GameSearch::foldersIn(const Path& parent, std::string_view foldedPart) const {
    std::vector<Path> folders;
    if (!canLookAt(parent)) return folders;
    if (const Result<std::vector<FolderEntry>> entries = disk_.list(parent)) {
        for (const FolderEntry& entry : *entries) {
            if (entry.isFolder && containsText(foldCase(entry.name), foldedPart))
                folders.push_back(pathBelow(parent, entry.name));
        }
    }
    std::ranges::sort(folders);
    return folders;
}

bool GameSearch::addSource(SharedSource source) {
    const std::string root = source->root();
    if (std::ranges::any_of(game_.sources,
                            [&](const SharedSource& had) { return liesIn(root, had->root()); }))
        return false;
    std::erase_if(game_.sources, [&](const SharedSource& had) { return liesIn(had->root(), root); });
    game_.sources.push_back(std::move(source));
    return true;
}

void GameSearch::addSongs(const Path& folder, const Path& collectionDb) {
    if (mayExist(folder)) addSource(gameSource(folder, disk_, {game_.name, collectionDb}));
}

void GameSearch::addSkins(const Path& folder) {
    const auto same = [&](const Path& had) { return liesIn(utf8(had), utf8(folder)); };
    if (canLookAt(folder) && std::ranges::none_of(game_.skinFolders, same))
        game_.skinFolders.push_back(folder);
}

void GameSearch::addScores(const Path& folder) {
    const auto same = [&](const Path& had) {
        return foldCase(folderText(had)) == foldCase(folderText(folder));
    };
    if (std::ranges::none_of(game_.scoreFolders, same)) game_.scoreFolders.push_back(folder);
}

void GameSearch::addPlayerNamedIn(const Path& settings) {
    const std::string name(settingIn(settingsIn(settings), "Username"));
    if (!name.empty()) game_.playerNames.push_back(name);
}

void GameSearch::addSettings(const Path& file) {
    if (game_.settingsFile.empty() && sees(file)) game_.settingsFile = file;
    addPlayerNamedIn(file);
}

void GameSearch::addLazer(const Path& folder) {
    if (!mayExist(pathBelow(folder, kLazerDatabaseName))) return;
    addPlayerNamedIn(pathBelow(folder, "game.ini"));
    std::shared_ptr<LazerStore> store = LazerStore::at(folder, disk_);
    if (addSource(lazerSource(store))) game_.lazerStores.push_back(std::move(store));
}

void GameSearch::finish(std::vector<FoundGame>& games) {
    if (!game_.sources.empty()) games.push_back(std::move(game_));
}

}  // namespace koolkey
