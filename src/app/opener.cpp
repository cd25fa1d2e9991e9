#include "app/opener.h"

#include <set>

#include "app/screens/screens.h"
#include "base/text.h"

namespace koolkey {

bool isSkinFolder(const FileSystem& files, const std::filesystem::path& folder) {
    if (!files.exists(folder / "skin.ini")) return false;
    // A set may bring a skin of its own.
    const Folder listed = Folder::onDisk(files, folder);
    return std::ranges::none_of(listed.files(),
                                [](const Folder::File& file) { return formatOfFile(file.name) != nullptr; });
}

bool isAddedFile(const FileSystem& files, const std::filesystem::path& path) {
    return (archiveKindOf(path) != ArchiveKind::None || isSongFile(path)) && !files.isFolder(path);
}

bool isReplayFile(const std::filesystem::path& path) {
    return endsWithIgnoringCase(utf8(path), kReplayExtension) || isOsrName(utf8(path));
}

void Opener::open(const std::vector<std::filesystem::path>& paths, std::optional<int> chart) {
    std::set<std::filesystem::path> mapFolders;
    for (const std::filesystem::path& path : paths) {
        if (formatOfFile(utf8(path))) mapFolders.insert(path.parent_path());
    }
    for (const std::filesystem::path& path : paths) {
        if (!isSongFile(path) || !mapFolders.contains(path.parent_path())) openOne(path, chart);
    }
}

void Opener::openOne(const std::filesystem::path& path, std::optional<int> chart) {
    const FileSystem& files = game_.profile.data().files();
    if (files.isFolder(path)) {
        addFolder(isNetworkPath(path) ? path : absolutePath(path).lexically_normal());
    } else if (archiveKindOf(path) != ArchiveKind::None) {
        imports_.add(path);
    } else if (isOsrName(utf8(path))) {
        openOsr(path);
    } else if (isSongFile(path)) {
        addSongFile(path);
    } else if (isReplayFile(path)) {
        Result<Replay> replay = loadReplay(files, path);
        if (!replay) return refuse(named(utf8(path), replay.error()));
        replay_ = std::move(*replay);
        osr_.reset();
    } else {
        play(chartAtPath(files, path, chart));
    }
}

void Opener::play(const ChartPlace& map) {
    const Result<SharedMap> loaded = loadMap(map);
    if (!loaded) return refuse(loaded.error());
    // Unlike one in song select, this map has had no time to be measured.
    constexpr std::chrono::seconds kLongestMeasuring{3};
    game_.profile.measureLag(*loaded);
    game_.profile.lags().await((*loaded)->key, kLongestMeasuring);
    // Not the mods last used in song select, which the player cannot see from here.
    const Mods mods = withOptions({}, game_.options);
    game_.screens.returnToFirst(playOrAutoplayScreen(game_, *loaded, mods));
}

void Opener::addFolder(const std::filesystem::path& folder) {
    const std::string name = utf8(folder.has_filename() ? folder : folder.parent_path());
    if (isSkinFolder(game_.profile.data().files(), folder)) {
        game_.profile.chooseSkin(name);
        return game_.notices.tell("The skin is now " + name + ".");
    }
    game_.profile.settings().songFolders.insert(name);
    game_.library.rescan(game_.profile.songSources());
    game_.notices.tell("Looking for songs in " + name + ".");
}

void Opener::addSongFile(const std::filesystem::path& song) {
    if (game_.options.resultFile)
        return refuse(named(utf8(song), Error{"--result needs a map, not a song."}));
    game_.orders.waiting.push_back({absolutePath(song)});
    workIsUrgent_ = !game_.screens.holdsPlay();
}

// What comes during a play waits until the player is back in song select.
void Opener::showWaitingWork() {
    WorkOrders& orders = game_.orders;
    if (game_.news.savePath && orders.toSave)
        orders.waiting.push_back(
            {.file = *game_.news.savePath, .saved = std::exchange(orders.toSave, nullptr)});
    const bool urgent = std::exchange(workIsUrgent_, false) && !game_.screens.holdsPlay();
    if (orders.waiting.empty() || orders.screenIsOpen || game_.screens.quitting()) return;
    if (urgent || game_.screens.showsFirst()) game_.screens.returnToFirst(workScreen(game_));
}

void Opener::startTakingArchives() {
    imports_.takeUpUnfinished();
    game_.machine.openInbox(game_.profile.data().root());
}

void Opener::takeHandedArchives() {
    if (game_.screens.quitting()) return;
    const std::vector<std::filesystem::path> archives = game_.machine.takeFromInbox();
    if (archives.empty()) return;
    for (const std::filesystem::path& archive : archives)
        isSongFile(archive) ? addSongFile(archive) : imports_.add(archive);
    handedOver_ = true;
    if (!game_.screens.holdsPlay()) game_.machine.comeToFront();
}

void Opener::update() {
    showWaitingWork();
    // Opening an archive in Explorer pauses a play, so the quiet has to last through a pause.
    if (handedOver_ && game_.screens.holdsPlay()) {
        importing_ = false;
        game_.notices.showTask(std::nullopt);
    } else {
        followImports();
    }
    if (replay_) watchIfMapIsFound();
    if (osr_) watchOsrIfMapIsFound();
}

void Opener::followImports() {
    // Asked first, so that an import is either still running or among the finished.
    const std::optional<ImportQueue::Progress> progress = imports_.progress();
    importing_ = progress.has_value();
    handedOver_ = handedOver_ && importing_;
    int successes = 0;
    while (const auto finished = imports_.takeFinished()) {
        if (const auto news = finishImport(finished->archive, finished->imported))
            game_.notices.tell(++successes == 1 ? *news
                                                : std::to_string(successes) + " archives are imported.");
    }

    std::optional<Notices::Task> task;
    if (progress) {
        const std::string more =
            progress->waiting > 0 ? " (" + std::to_string(progress->waiting) + " more to come)" : "";
        task = {"Importing " + utf8(progress->archive.filename()) + more,
                static_cast<int>(100 * progress->share)};
    }
    game_.notices.showTask(task);
}

void Opener::stop() {
    if (const Status noted = imports_.stop(); !noted) game_.notices.warn(noted.error().message);
    followImports();  // Some may have ended during a play.
}

std::optional<std::string> Opener::finishImport(const std::filesystem::path& archive,
                                                const Result<Imported>& imported) {
    const std::string name = utf8(archive.filename());
    if (!imported) {
        refuse(named(name, imported.error()));
        return std::nullopt;
    }
    if (archiveKindOf(archive) == ArchiveKind::Skin) {
        game_.profile.chooseSkin(utf8(imported->folder));
        game_.notices.warn(named(name, imported->warnings), Profile::kSkinTopic);
    } else {
        game_.notices.warn(named(name, imported->warnings));
        game_.library.rescan(game_.profile.songSources());
        if (imported->maps.empty()) return std::nullopt;  // Its warnings say so.
        game_.profile.settings().lastMap = imported->maps.front();
    }
    return name + (imported->alreadyThere ? " was imported before." : " is imported.");
}

void Opener::watchIfMapIsFound() {
    const auto place = game_.library.songs()->find(replay_->summary.map);
    if (!place && songsMayStillCome()) return;
    Replay replay = *std::exchange(replay_, std::nullopt);
    const PlaySummary& play = replay.summary;
    if (!place) {
        return refuse({"The replay is of " + play.artist + " - " + play.title + " [" + play.version +
                       "], which is not among your songs."});
    }
    const Result<SharedMap> map = place->set->load(*place->map);
    if (!map) return refuse(map.error());
    game_.screens.returnToFirst(replayScreen(game_, *map, play.mods, std::move(replay.edges)));
}

void Opener::openOsr(const std::filesystem::path& path) {
    Result<std::string> bytes = game_.profile.data().files().read(path, kLargestOsrBytes);
    Result<Osr> osr = bytes ? parseOsr(*bytes) : bytes.error();
    if (!osr) return refuse(named(utf8(path.filename()), osr.error()));
    if (!osr->autoplay)
        game_.profile.save("osr " + utf8(path), game_.profile.osuPlays().keep(std::move(*bytes)));
    osr_ = std::move(*osr);
    osrName_ = utf8(path.filename());
    replay_.reset();
}

void Opener::watchOsrIfMapIsFound() {
    const auto place = game_.library.songs()->findByMd5(osr_->header.map);
    if (!place && songsMayStillCome()) return;
    const Osr osr = *std::exchange(osr_, std::nullopt);
    if (!place) {
        return refuse({osrName_ +
                       ": The replay's map is not among your songs, has changed since, or is converted." +
                       (osr.autoplay ? "" : " The replay is kept, and counts once you add its 4-key map.")});
    }
    const Result<SharedMap> map = place->set->load(*place->map);
    if (!map) return refuse(map.error());
    game_.screens.returnToFirst(replayScreen(game_, *map, osr.mods, osr.edges(), osr.play));
}

void Opener::refuse(const Error& error) {
    game_.notices.warn(error.message);
    game_.screens.noteRefusal();
    if (game_.options.resultFile) game_.screens.quit();
}

}  // namespace koolkey
