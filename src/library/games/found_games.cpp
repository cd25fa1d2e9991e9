#include "library/games/found_games.h"

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "game_search.h"
#include "library/games/game_settings.h"

namespace koolkey {
namespace {

using GamePath = std::filesystem::path;

// From a command such as "C:\osu!\osu!.exe" "%1". Empty if it quotes no program.
GamePath folderOfOpener(const SystemInfo& computer, const std::string& fileType) {
    const std::string command =
        computer.registry(RegistryRoot::Classes, fileType + "\\Shell\\Open\\Command", "");
    const std::vector<std::string_view> pieces = split(command, '"');
    if (pieces.size() < 3 || !pieces[0].empty()) return {};
    return folderNamedBy(pieces[1].substr(0, pieces[1].find_last_of("\\/") + 1), {});
}

void findOsu(GameSearch& search) {
    const SystemInfo& computer = search.computer();
    for (const GamePath& folder :
         {folderOfOpener(computer, "osustable.File.osz"), folderOfOpener(computer, "osu!"),
          pathBelow(computer.localData, "osu!"), pathBelow(computer.userProfile, ".osu")}) {
        const GamePath usual = pathBelow(folder, "Songs");
        if (!search.mayExist(usual) && !search.sees(pathBelow(folder, "osu!.cfg"))) continue;
        // The file also holds the player's password, which is not kept.
        const GamePath named = folderNamedBy(
            settingIn(search.settingsIn(pathBelow(folder, "osu!." + computer.userName + ".cfg")),
                      "BeatmapDirectory"),
            folder);
        search.addSongs(search.mayExist(named) ? named : usual, pathBelow(folder, "collection.db"));
        search.addSkins(pathBelow(folder, "Skins"));
        search.addScores(folder);
        search.addSettings(pathBelow(folder, "osu!." + computer.userName + ".cfg"));
    }
}

void findLazer(GameSearch& search) {
    const GamePath usual = pathBelow(search.computer().roamingData, "osu");
    const GamePath named =
        folderNamedBy(settingIn(search.settingsIn(pathBelow(usual, "storage.ini")), "FullPath"), usual);
    search.addLazer(named);
    if (!search.sees(pathBelow(named, kLazerDatabaseName))) search.addLazer(usual);
}

std::vector<SteamLibrary> findSteamLibraries(const GameSearch& search) {
    const SystemInfo& computer = search.computer();
    GamePath steam =
        folderNamedBy(computer.registry(RegistryRoot::User, "Software\\Valve\\Steam", "SteamPath"), {});
    if (!search.sees(steam)) steam = pathBelow(computer.programFilesX86, "Steam");
    std::vector<SteamLibrary> libraries =
        parseSteamLibraries(search.settingsIn(pathBelow(steam, "steamapps/libraryfolders.vdf")));
    libraries.push_back({utf8(steam)});
    return libraries;
}

// Of a library that is not at hand, only Steam's list says whether the game is there.
std::vector<GamePath> steamFoldersOf(const GameSearch& search, const std::vector<SteamLibrary>& libraries,
                                     const std::string& name, std::string_view app) {
    std::vector<GamePath> folders;
    for (const SteamLibrary& library : libraries) {
        const GamePath folder = pathBelow(folderNamedBy(library.folder, {}), "steamapps/common/" + name);
        if (search.canLookAt(folder) || std::ranges::count(library.apps, app) > 0) folders.push_back(folder);
    }
    return folders;
}

void findQuaver(GameSearch& search, const std::vector<SteamLibrary>& libraries) {
    for (const GamePath& folder : steamFoldersOf(search, libraries, "Quaver", "980610")) {
        const GamePath named = folderNamedBy(
            settingIn(search.settingsIn(pathBelow(folder, "quaver.cfg")), "SongDirectory"), folder);
        search.addSongs(named);
        if (!search.sees(named)) search.addSongs(pathBelow(folder, "Songs"));
    }
}

void findMalody(GameSearch& search, const std::vector<SteamLibrary>& libraries) {
    for (const GamePath& folder : steamFoldersOf(search, libraries, "MalodyV", "1512940"))
        search.addSongs(pathBelow(folder, "chart"));
}

void addStepManiaFolder(GameSearch& search, const GamePath& folder, const GamePath& install) {
    search.addSongs(pathBelow(folder, "Songs"));
    const std::string settings = search.settingsIn(pathBelow(folder, "Save/Preferences.ini"));
    for (const std::string ending : {"", "ReadOnly", "Writable"}) {
        for (const std::string_view name :
             split(settingIn(settings, "AdditionalSongFolders" + ending, "Options"), ','))
            search.addSongs(folderNamedBy(name, install));
        for (const std::string_view name :
             split(settingIn(settings, "AdditionalFolders" + ending, "Options"), ','))
            search.addSongs(pathBelow(folderNamedBy(name, install), "Songs"));
    }
}

// An installer records its folder as the default value of a key. Those made with CPack put the vendor first.
std::vector<GamePath> recordedInstalls(const GameSearch& search, const std::string& key) {
    std::vector<GamePath> installs;
    for (const RegistryRoot root : {RegistryRoot::Machine, RegistryRoot::Machine32, RegistryRoot::User})
        installs.push_back(folderNamedBy(search.computer().registry(root, "SOFTWARE\\" + key, ""), {}));
    return installs;
}

// A version's name is that of its usual folder, of its user folder and of the key of StepMania's own
// installer.
void findStepMania(GameSearch& search, const std::string& version, std::vector<GamePath> installs) {
    const SystemInfo& computer = search.computer();
    std::ranges::copy(recordedInstalls(search, version), std::back_inserter(installs));
    installs.push_back(pathBelow(computer.games, version));
    std::erase_if(installs, [&](const GamePath& folder) { return !search.mayExist(folder); });
    for (const GamePath& install : installs) addStepManiaFolder(search, install, install);

    const auto usesUserFolder = std::ranges::find_if(
        installs, [&](const GamePath& install) { return !search.sees(pathBelow(install, "Portable.ini")); });
    if (installs.empty() || usesUserFolder != installs.end()) {
        addStepManiaFolder(search, pathBelow(computer.roamingData, version),
                           installs.empty() ? GamePath() : *usesUserFolder);
    }
}

void findOutFox(GameSearch& search) {
    const std::vector<GamePath> installs = search.foldersIn(search.computer().games, "outfox");
    for (const char* version : {"Project OutFox", "OutFox 5.3"}) findStepMania(search, version, installs);
}

}  // namespace

std::vector<FoundGame> findGames(const SystemInfo& computer, const FileSystem& disk) {
    std::vector<FoundGame> games;
    const auto look = [&](const char* id, std::string_view name,
                          const std::function<void(GameSearch&)>& find) {
        GameSearch search(computer, disk, id, std::string(name));
        find(search);
        search.finish(games);
    };
    std::vector<SteamLibrary> steam;
    look("osu", "osu!", findOsu);
    look("lazer", kLazerName, findLazer);
    look("quaver", "Quaver", [&](GameSearch& search) {
        steam = findSteamLibraries(search);
        findQuaver(search, steam);
    });
    look("etterna", "Etterna", [](GameSearch& search) {
        findStepMania(search, "Etterna", recordedInstalls(search, "Etterna Team\\Etterna"));
    });
    look("stepmania", "StepMania", [](GameSearch& search) {
        std::vector<GamePath> installs = recordedInstalls(search, "StepMania\\StepMania");
        installs.push_back(pathBelow(search.computer().games, "StepMania"));
        for (const char* version : {"StepMania 5.1", "StepMania 5"}) findStepMania(search, version, installs);
    });
    look("itgmania", "ITGmania", [](GameSearch& search) {
        findStepMania(search, "ITGmania", recordedInstalls(search, "ITGmania Developers\\ITGmania"));
    });
    look("outfox", "Project OutFox", findOutFox);
    look("malody", "Malody V", [&](GameSearch& search) { findMalody(search, steam); });
    return games;
}

std::vector<LazerSkin> lazerSkinsOf(const std::vector<FoundGame>& games) {
    std::vector<LazerSkin> all;
    for (const FoundGame& game : games) {
        for (const auto& store : game.lazerStores) {
            if (const auto skins = store->skins()) all.insert(all.end(), skins->begin(), skins->end());
        }
    }
    return all;
}

Result<LazerSkin> findLazerSkin(const std::vector<FoundGame>& games, std::string_view id) {
    Error why{msg("lazer.not_found")};
    for (const FoundGame& game : games) {
        for (const auto& store : game.lazerStores) {
            const Result<std::vector<LazerSkin>> skins = store->skins();
            if (!skins) {
                why = named(store->folder() + std::string(kLazerDatabaseName), skins.error());
                continue;
            }
            const auto found = std::ranges::find_if(
                *skins, [id](const LazerSkin& skin) { return equalsIgnoringCase(skin.id, id); });
            if (found != skins->end()) return *found;
            why = {msg("lazer.skin_gone")};
        }
    }
    return why;
}

}  // namespace koolkey
