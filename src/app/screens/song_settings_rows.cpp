#include "app/router.h"
#include "app/screens/music_folder_row.h"
#include "app/screens/settings_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

std::string countsOfSongs(std::size_t maps, std::size_t unmade) {
    const std::string made = tr("select.maps", formatGrouped(static_cast<std::int64_t>(maps)));
    const std::string toMake = tr("music.unmade_songs", formatGrouped(static_cast<std::int64_t>(unmade)));
    return unmade == 0 ? made : (maps == 0 ? toMake : made + "  ·  " + toMake);
}

std::string mapsFrom(const SongList& songs, const std::vector<SharedSource>& sources) {
    std::size_t maps = 0;
    std::size_t unmade = 0;
    for (const SharedSource& source : sources) {
        maps += songs.mapCount(source->root());
        unmade += songs.unmadeCount(source->root());
    }
    return countsOfSongs(maps, unmade);
}

Row gameRow(const SongList& songs, Sources& sources, const FoundGame& found, bool on) {
    const auto toggle = [&sources, id = found.id] { sources.toggleGame(id); };
    return {.label = found.name + (on ? "  ·  " + mapsFrom(songs, found.sources) : ""),
            .help = tr("setting.game_help", found.sources.front()->root()),
            .step = [toggle](int) { toggle(); },
            .activate = toggle,
            .isOn = [on] { return on; }};
}

Row folderRow(const SongList& songs, Sources& sources, const std::string& folder) {
    const auto forget = [&sources, folder] { sources.forgetFolder(folder); };
    const std::string root = folderSourceRoot(pathFromUtf8(folder));
    const std::string maps = countsOfSongs(songs.mapCount(root), songs.unmadeCount(root));
    return {.label = folder,
            .help = tr("setting.folder_help", folder),
            .value = [maps] { return maps + "  ·  " + tr("collections.remove"); },
            .activate = forget,
            .remove = forget};
}

Row playerRow(Settings& settings, const std::string& name, const PlayList::Player& player) {
    const auto isOn = [&settings, name, counts = player.counts] {
        return settings.players.contains(name) ? settings.players.at(name) : counts;
    };
    const auto toggle = [&settings, name, isOn] { settings.players.insert_or_assign(name, !isOn()); };
    return {.label = tr("setting.i_am", formatGrouped(player.plays), name),
            .help = tr("setting.i_am_help"),
            .step = [toggle](int) { toggle(); },
            .activate = toggle,
            .isOn = isOn};
}

Row skippedRow(Shell& shell, const SkippedFiles& skipped, std::string_view countKey) {
    return {.label = skipped.reason.translated(),
            .help = skipped.reason.translated(),
            .value = [count = skipped.count, countKey] { return tr(countKey, formatGrouped(count)); },
            .activate = [&shell, skipped] { shell.screens.push(shell.router.skippedFiles(skipped)); }};
}

}  // namespace

std::vector<Row> songRows(Shell& shell, const SongLibrary& library, Sources& sources, const PlayList& plays) {
    Settings& settings = shell.preferences.settings();
    std::vector<Row> rows{
        buttonRow(tr("setting.add_songs"), tr("setting.add_songs_help"),
                  [&shell] { shell.machine.askFor(Picking::Files); }),
        buttonRow(tr("setting.add_folder"), tr("setting.add_folder_help"),
                  [&shell] { shell.machine.askFor(Picking::Folder); }),
        buttonRow(tr("setting.rescan"), tr("setting.rescan_help"), [&sources] { sources.findGames(); })};
    rows.back().value = [&library] {
        return library.progress().scanning
                   ? tr("setting.scanning")
                   : tr("select.maps", formatGrouped(static_cast<std::int64_t>(library.songs()->mapCount())));
    };
    if (std::optional<Row> music = musicFolderRow(shell, sources))
        rows.insert(rows.end() - 1, std::move(*music));
    for (const FoundGame& found : sources.games())
        rows.push_back(
            gameRow(*library.songs(), sources, found, !settings.gamesTurnedOff.contains(found.id)));
    if (sources.games().empty()) {
        rows.push_back({.label = tr("setting.games"), .help = tr("setting.games_help"), .value = [] {
                            return tr("setting.no_games");
                        }});
    }
    for (const std::string& folder : settings.songFolders)
        rows.push_back(folderRow(*library.songs(), sources, folder));
    for (const auto& [name, player] : plays.players()) rows.push_back(playerRow(settings, name, player));
    for (const SkippedFiles& skipped : library.songs()->skipped())
        rows.push_back(skippedRow(shell, skipped, "setting.maps_skipped"));
    for (const SkippedFiles& skipped : plays.skipped)
        rows.push_back(skippedRow(shell, skipped, "setting.replays_skipped"));
    return rows;
}

}  // namespace koolkey
