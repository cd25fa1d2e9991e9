#include "app/opener.h"

#include <algorithm>
#include <utility>

#include "app/router.h"
#include "app/services.h"
#include "base/message.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "plays/replay_fit.h"

namespace koolkey {
namespace {

bool isWorkOrder(const OpenRequest& request) {
    return std::holds_alternative<WorkOrder>(request);
}

}  // namespace

Opener::Opener(Shell& shell, Services& services)
    : shell_(shell),
      app_(services),
      reading_(services.jobs, Priority::Interactive),
      loading_(services.jobs, Priority::Interactive),
      imports_(services.jobs, services.environment.data,
               [this](const std::filesystem::path& archive, const Result<Imported>& imported) {
                   imported_.emplace_back(archive, imported);
               }) {}

void Opener::openCommandLine() {
    std::vector<std::filesystem::path> paths(app_.options.paths.size());
    std::ranges::transform(app_.options.paths, paths.begin(), pathFromUtf8);
    take(readOpenRequests(app_.environment.data.files(), paths, app_.options.chart));
    showNext();
}

void Opener::open(std::vector<std::filesystem::path> paths) {
    reading_.add([&files = app_.environment.data.files(),
                  paths = std::move(paths)](Job&) { return readOpenRequests(files, paths, std::nullopt); },
                 [this](std::vector<OpenRequest> requests) { take(std::move(requests)); });
}

void Opener::take(std::vector<OpenRequest> requests) {
    const std::size_t before = waiting_.size();
    for (OpenRequest& request : requests) {
        if (auto* replay = std::get_if<ReplayRequest>(&request); replay && !replay->osrBytes.empty()) {
            app_.history.keepOsr(std::exchange(replay->osrBytes, {}));
            replay->kept = true;
        }
        if (const auto* error = std::get_if<Error>(&request)) {
            shell_.router.refuse(*error);
        } else if (const auto* folder = std::get_if<FolderRequest>(&request)) {
            addFolder(*folder);
        } else if (const auto* archive = std::get_if<ArchiveRequest>(&request)) {
            imports_.add(archive->file);
        } else if (isWorkOrder(request) && app_.script.wantsResult()) {
            shell_.router.refuse(
                named(utf8(std::get<WorkOrder>(request).file), Error{msg("open.result_needs_map")}));
        } else {
            waiting_.push_back(std::move(request));
        }
    }
    if (waiting_.size() == before) return;
    mayInterrupt_ = !shell_.screens.holdsPlay();
    if (!mayInterrupt_ && !handedOver_) shell_.notices.tell(tr("open.waits"));
}

void Opener::addFolder(const FolderRequest& folder) {
    folder.isSkin ? app_.skins.choose(folder.name) : app_.sources.addFolder(folder.name);
    shell_.notices.tell(folder.isSkin ? tr("open.skin", folder.name) : tr("open.folder", folder.name));
}

void Opener::askWhereToSave(const std::string& suggestedName,
                            std::function<void(const std::filesystem::path&)> then) {
    onSavePath_ = std::move(then);
    shell_.machine.askWhereToSave(suggestedName);
}

void Opener::saveAsOsz(const SharedSet& set) {
    constexpr std::size_t kLongestName = 100;
    askWhereToSave(storablePrefix(set->artist + " - " + set->title, kLongestName) + ".osz",
                   [this, set](const std::filesystem::path& file) { order({.file = file, .saved = set}); });
}

std::optional<WorkOrder> Opener::takeWorkOrder() {
    const auto first = std::ranges::find_if(waiting_, isWorkOrder);
    inHand_.reset();
    if (first == waiting_.end()) return std::nullopt;
    inHand_ = std::get<WorkOrder>(std::move(*first));
    waiting_.erase(first);
    return inHand_;
}

void Opener::putBackWorkOrder() {
    if (inHand_) waiting_.emplace_front(std::move(*inHand_));
    inHand_.reset();
}

std::size_t Opener::workOrdersWaiting() const {
    return std::ranges::count_if(waiting_, isWorkOrder);
}

void Opener::dropWorkOrders() {
    inHand_.reset();
    std::erase_if(waiting_, isWorkOrder);
}

void Opener::dropPlaylist() {
    loading_.cancel();
    std::erase_if(waiting_, [this](const OpenRequest& request) {
        if (isWorkOrder(request) || playlistLeft_ <= 0) return false;
        --playlistLeft_;
        return true;
    });
}

void Opener::startTakingArchives() {
    imports_.takeUpUnfinished([this](const std::filesystem::path& song) { order({song}); });
    shell_.machine.openInbox(app_.environment.data.root());
}

void Opener::takeHandedArchives() {
    if (shell_.screens.quitting()) return;
    std::vector<OpenRequest> requests;
    for (const std::filesystem::path& path : shell_.machine.takeFromInbox())
        requests.push_back(isSongFile(path) ? OpenRequest(WorkOrder{path}) : ArchiveRequest{path});
    if (requests.empty()) return;
    handedOver_ = true;
    take(std::move(requests));
    if (!shell_.screens.holdsPlay()) shell_.machine.comeToFront();
}

void Opener::update() {
    if (shell_.window.savePath && onSavePath_) std::exchange(onSavePath_, nullptr)(*shell_.window.savePath);
    // Opening an archive in Explorer pauses a play, so the quiet has to last through a pause.
    handedOver_&& shell_.screens.holdsPlay() ? shell_.notices.showTask(std::nullopt) : reportImports();
    showNext();
}

void Opener::showNext() {
    Navigator& screens = shell_.screens;
    // Quitting closes the work screen, after which the player may yet choose to stay.
    if (screens.showsFirst()) putBackWorkOrder();
    mayInterrupt_ = mayInterrupt_ && !screens.holdsPlay() && !screens.top()->busy();
    if (waiting_.empty() || screens.changing() || screens.quitting() ||
        (!mayInterrupt_ && !screens.showsFirst()))
        return;
    if (isWorkOrder(waiting_.front())) return screens.returnToFirst(shell_.router.work());
    if (auto* replay = std::get_if<ReplayRequest>(&waiting_.front())) {
        if (!findMapOf(*replay) || !findPlayOf(*replay)) return;
        screens.returnToFirst(shell_.router.replay(replay->map, replay->replay, replay->id));
    } else {
        screens.returnToFirst(shell_.router.opening(std::get<ChartPlace>(waiting_.front())));
    }
    waiting_.pop_front();
    mayInterrupt_ = false;
    playlistLeft_ = waiting_.size() - workOrdersWaiting();
    if (playlistLeft_ > 0) shell_.notices.tell(tr("open.playlist", formatGrouped(std::ssize(waiting_))));
}

bool Opener::findMapOf(ReplayRequest& replay) {
    if (replay.map || loading_.busy()) return replay.map != nullptr;
    const SongList& songs = *app_.library.songs();
    const PlaySummary& play = replay.replay.summary;
    const auto place = replay.replay.osu ? songs.findByMd5(replay.osuMap)
                                         : songs.find(app_.tracker.links()->withSameNotes(play.map));
    const Error missing{!replay.replay.osu
                            ? msg("open.replay_lacks_map", play.artist, play.title, play.version)
                        : replay.kept ? msg("open.osr_waits_for_map", replay.name)
                                      : msg("open.osr_lacks_map", replay.name)};
    const auto settle = [this](const Result<SharedMap>& map) {
        ReplayRequest& request = std::get<ReplayRequest>(waiting_.front());
        const Status fits = map ? checkReplayFits(request.replay, **map) : map.error();
        if (fits) return static_cast<void>(request.map = *map);
        waiting_.pop_front();
        shell_.router.refuse(fits.error());
    };
    if (place) {
        app_.library.load(loading_, place->map->key, settle);
    } else if (!app_.library.progress().scanning && !app_.tracker.working() && !imports_.state() &&
               !rescanDue_) {
        settle(missing);
    }
    return false;
}

bool Opener::findPlayOf(ReplayRequest& replay) {
    const Replay& opened = replay.replay;
    if (opened.osu) replay.id = playIdOf(replay.map->key, opened.summary.mods.rate, *opened.osu);
    // A script only asks for the result.
    if (replay.id != 0 || app_.script.wantsResult()) return true;
    if (loading_.busy()) return false;
    // The list also has the plays that could not be saved yet.
    for (const SharedPlay& own : app_.history.plays()->of(replay.map->key)) {
        if (own->summary.playedAt != opened.summary.playedAt || own->summary.score != opened.summary.score)
            continue;
        replay.id = own->id;
        return true;
    }
    const auto find = [data = app_.environment.data, opened, map = replay.map](Job&) -> Result<Play> {
        return playOfOpenedReplay(data, opened, map->chart);
    };
    loading_.add(find, [this](const Result<Play>& play) {
        if (!play) return waiting_.pop_front();
        ReplayRequest& request = std::get<ReplayRequest>(waiting_.front());
        request.id = play->id;
        // One that the player saved here and has deleted since is not a friend's.
        const bool wasOwn = play->unsaved && play->player == app_.preferences.settings().playerName;
        if (play->player.empty() || wasOwn) return;
        if (play->unsaved) app_.history.add(*play->unsaved, request.map);
        app_.selection.reveal(request.map->key);
        shell_.notices.tell(play->player == kUnnamedPlayer ? tr("open.replay_of_someone")
                                                           : tr("open.replay_of", play->player));
    });
    return false;
}

void Opener::reportImports() {
    for (const auto& [archive, imported] : std::exchange(imported_, {})) {
        const std::optional<std::string> news = reportImport(archive, imported);
        if (!news) continue;
        if (imported && imported->updated) ++updatesDone_;
        const std::string count = formatGrouped(++importsDone_);
        shell_.notices.tell(importsDone_ == 1 ? *news
                            : updatesDone_ == 0
                                ? tr("import.several", count)
                                : tr("import.several_updates", count, formatGrouped(updatesDone_)));
    }
    const std::optional<ImportQueue::State> state = imports_.state();
    // Each scan starts at the top, so a long batch gets one now and then, and not one for each archive.
    if (rescanDue_ && (!state || shell_.time.frameTime() >= rescanAllowed_)) {
        rescanDue_ = false;
        rescanAllowed_ = shell_.time.frameTime() + 2000;
        app_.sources.rescan();
    }
    if (!state) {
        importsDone_ = updatesDone_ = 0;
        handedOver_ = false;
        return shell_.notices.showTask(std::nullopt);
    }
    const std::string name = utf8(state->archive.filename());
    shell_.notices.showTask(Notices::Task{
        state->waiting > 0 ? tr("import.running_more", name, state->waiting) : tr("import.running", name),
        state->progress.percent()});
}

std::optional<std::string> Opener::reportImport(const std::filesystem::path& archive,
                                                const Result<Imported>& imported) {
    const std::string name = utf8(archive.filename());
    if (!imported) {
        shell_.router.refuse(named(name, imported.error()));
        return std::nullopt;
    }
    if (archiveKindOf(archive) == ArchiveKind::Skin) {
        app_.skins.choose(utf8(imported->folder));
        shell_.notices.warn(named(name, imported->warnings), Skins::kTopic);
    } else {
        shell_.notices.warn(named(name, imported->warnings));
        rescanDue_ = true;
        if (imported->maps.empty() && imported->unmade != MapKey{}) app_.selection.reveal(imported->unmade);
        if (imported->maps.empty()) return std::nullopt;  // Its warnings say so.
        app_.selection.reveal(imported->maps.front());
    }
    if (imported->updated) return tr("import.updated", name);
    return imported->alreadyThere ? tr("import.already", name) : tr("import.done", name);
}

void Opener::finish() {
    reportImports();
    putBackWorkOrder();
    std::vector<std::filesystem::path> songs;
    for (const OpenRequest& request : waiting_) {
        const auto* work = std::get_if<WorkOrder>(&request);
        if (work && !work->remake && !work->saved) songs.push_back(work->file);
    }
    if (imports_.state() || !songs.empty()) app_.saver.save("imports", imports_.noteUnfinished(songs));
}

}  // namespace koolkey
