#include "app/screens/screens.h"
#include "app/screens/settings_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

void rescan(Context& game) {
    game.library.rescan(game.profile.songSources());
}

std::string mapsFrom(const Context& game, const std::vector<SharedSource>& sources) {
    std::size_t count = 0;
    for (const SharedSource& source : sources) count += game.library.songs()->mapCount(source->root());
    return countText(static_cast<std::int64_t>(count), "map");
}

Row gameRow(Context& game, const FoundGame& found) {
    std::set<std::string>& turnedOff = game.profile.settings().gamesTurnedOff;
    const auto toggle = [&game, &turnedOff, id = found.id] {
        if (turnedOff.erase(id) == 0) turnedOff.insert(id);
        rescan(game);
    };
    const bool on = !turnedOff.contains(found.id);
    return {.label = found.name + (on ? "  ·  " + mapsFrom(game, found.sources) : ""),
            .help = "Only ever read, from " + found.sources.front()->root(),
            .step = [toggle](int) { toggle(); },
            .activate = toggle,
            .isOn = [on] { return on; }};
}

Row folderRow(Context& game, const std::string& folder) {
    const auto forget = [&game, folder] {
        game.profile.settings().songFolders.erase(folder);
        rescan(game);
    };
    const std::string maps =
        mapsFrom(game, {folderSource(pathFromUtf8(folder), game.profile.data().files())});
    return {.label = folder,
            .help = "Takes " + folder + " off the list. Its files and your scores stay.",
            .value = [maps] { return maps + "  ·  Forget"; },
            .activate = forget,
            .remove = forget};
}

Row leftOutRow(Context& game, const LeftOut& leftOut, const std::string& prefix, const std::string& things) {
    return {.label = prefix + leftOut.reason,
            .help = "Lists these " + things + " by name.",
            .value = [count = leftOut.count] { return formatGrouped(count) + " left out"; },
            .activate = [&game, leftOut] { game.screens.push(leftOutScreen(game, leftOut)); }};
}

}  // namespace

std::vector<Row> songRows(Context& game) {
    std::vector<Row> rows{
        buttonRow(
            "Add songs…",
            "Imports archives, such as .osz, .smzip, .qp and .mcz. You can also drop them on the window.",
            [&game] { game.machine.askFor(Picking::Files); }),
        buttonRow("Add a folder…",
                  "Its maps are read where they are. Use it for a game that is installed somewhere unusual.",
                  [&game] { game.machine.askFor(Picking::Folder); }),
        buttonRow("Look for new songs", "Only new and changed files are read.", [&game] { rescan(game); })};
    rows.back().value = [&game] {
        return game.library.progress().scanning
                   ? "Scanning"
                   : countText(static_cast<std::int64_t>(game.library.songs()->mapCount()), "map");
    };
    for (const FoundGame& found : game.profile.games()) rows.push_back(gameRow(game, found));
    if (game.profile.games().empty()) {
        rows.push_back({.label = "Other games",
                        .help = "Koolkey looks for osu!, osu!lazer, Quaver, Etterna, StepMania, ITGmania, "
                                "OutFox and Malody V.",
                        .value = [] { return "None found"; }});
    }
    for (const std::string& folder : game.profile.settings().songFolders)
        rows.push_back(folderRow(game, folder));
    for (const LeftOut& leftOut : game.library.songs()->leftOut())
        rows.push_back(leftOutRow(game, leftOut, "", "maps"));
    for (const LeftOut& leftOut : game.profile.osuPlays().list()->leftOut)
        rows.push_back(leftOutRow(game, leftOut, "osu! plays: ", "replays"));
    return rows;
}

}  // namespace koolkey
