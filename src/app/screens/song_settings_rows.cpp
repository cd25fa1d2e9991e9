#include "app/router.h"
#include "app/screens/settings_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

std::string mapsFrom(const SongList& songs, const std::vector<SharedSource>& sources) {
    std::size_t count = 0;
    for (const SharedSource& source : sources) count += songs.mapCount(source->root());
    return countText(static_cast<std::int64_t>(count), "map");
}

Row gameRow(const SongList& songs, Sources& sources, const FoundGame& found, bool on) {
    const auto toggle = [&sources, id = found.id] { sources.toggleGame(id); };
    return {.label = found.name + (on ? "  ·  " + mapsFrom(songs, found.sources) : ""),
            .help = "Only ever read, from " + found.sources.front()->root(),
            .step = [toggle](int) { toggle(); },
            .activate = toggle,
            .isOn = [on] { return on; }};
}

Row folderRow(const SongList& songs, Sources& sources, const std::string& folder) {
    const auto forget = [&sources, folder] { sources.forgetFolder(folder); };
    const std::string maps =
        countText(static_cast<std::int64_t>(songs.mapCount(folderSourceRoot(pathFromUtf8(folder)))), "map");
    return {.label = folder,
            .help = "Takes " + folder + " off the list. Its files and your scores stay.",
            .value = [maps] { return maps + "  ·  Forget"; },
            .activate = forget,
            .remove = forget};
}

Row playerRow(Settings& settings, const std::string& name, const PlayList::Player& player) {
    const auto isOn = [&settings, name, counts = player.counts] {
        return settings.players.contains(name) ? settings.players.at(name) : counts;
    };
    const auto toggle = [&settings, name, isOn] { settings.players.insert_or_assign(name, !isOn()); };
    return {.label = "I am " + name + "  ·  " + countText(player.plays, "play"),
            .help =
                "Plays from osu! under your own names count for grades and your profile. The others can only "
                "be watched.",
            .step = [toggle](int) { toggle(); },
            .activate = toggle,
            .isOn = isOn};
}

Row skippedRow(Shell& shell, const SkippedFiles& skipped, const std::string& prefix,
               const std::string& things) {
    return {.label = prefix + skipped.reason.translated(),
            .help = "Lists these " + things + " by name.",
            .value = [count = skipped.count] { return formatGrouped(count) + " left out"; },
            .activate = [&shell, skipped] { shell.screens.push(shell.router.skippedFiles(skipped)); }};
}

}  // namespace

std::vector<Row> songRows(Shell& shell, const SongLibrary& library, Sources& sources, const PlayList& plays) {
    Settings& settings = shell.preferences.settings();
    std::vector<Row> rows{
        buttonRow(
            "Add songs…",
            "Imports archives, such as .osz, .smzip, .qp and .mcz. You can also drop them on the window.",
            [&shell] { shell.machine.askFor(Picking::Files); }),
        buttonRow("Add a folder…",
                  "Its maps are read where they are. Use it for a game that is installed somewhere unusual.",
                  [&shell] { shell.machine.askFor(Picking::Folder); }),
        buttonRow("Look for new songs", "Only new and changed files are read.",
                  [&sources] { sources.findGames(); })};
    rows.back().value = [&library] {
        return library.progress().scanning
                   ? "Scanning"
                   : countText(static_cast<std::int64_t>(library.songs()->mapCount()), "map");
    };
    for (const FoundGame& found : sources.games())
        rows.push_back(
            gameRow(*library.songs(), sources, found, !settings.gamesTurnedOff.contains(found.id)));
    if (sources.games().empty()) {
        rows.push_back({.label = "Other games",
                        .help = "Koolkey looks for osu!, osu!lazer, Quaver, Etterna, StepMania, ITGmania, "
                                "OutFox and Malody V.",
                        .value = [] { return "None found"; }});
    }
    for (const std::string& folder : settings.songFolders)
        rows.push_back(folderRow(*library.songs(), sources, folder));
    for (const auto& [name, player] : plays.players()) rows.push_back(playerRow(settings, name, player));
    for (const SkippedFiles& skipped : library.songs()->skipped())
        rows.push_back(skippedRow(shell, skipped, "", "maps"));
    for (const SkippedFiles& skipped : plays.skipped)
        rows.push_back(skippedRow(shell, skipped, "osu! plays: ", "replays"));
    return rows;
}

}  // namespace koolkey
