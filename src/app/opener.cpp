#include "app/opener.h"

#include <algorithm>
#include <utility>

#include "app/router.h"
#include "app/services.h"
#include "base/storable_name.h"
#include "base/text.h"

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
            shell_.router.refuse(named(utf8(std::get<WorkOrder>(request).file),
                                       Error{Message::verbatim("--result needs a map, not a song.")}));
        } else {
            waiting_.push_back(std::move(request));
        }
    }
    if (waiting_.size() == before) return;
    mayInterrupt_ = !shell_.screens.holdsPlay();
    if (!mayInterrupt_ && !handedOver_) shell_.notices.tell("It opens when you are back in song select.");
}

void Opener::addFolder(const FolderRequest& folder) {
    folder.isSkin ? app_.skins.choose(folder.name) : app_.sources.addFolder(folder.name);
    shell_.notices.tell((folder.isSkin ? "The skin is now " : "Looking for songs in ") + folder.name + ".");
}

void Opener::saveAsOsz(const SharedSet& set) {
    constexpr std::size_t kLongestName = 100;
    toSave_ = set;
    shell_.machine.askWhereToSave(storablePrefix(set->artist + " - " + set->title, kLongestName) + ".osz");
}

std::optional<WorkOrder> Opener::takeWorkOrder() {
    const auto first = std::ranges::find_if(waiting_, isWorkOrder);
    if (first == waiting_.end()) return std::nullopt;
    WorkOrder taken = std::get<WorkOrder>(std::move(*first));
    waiting_.erase(first);
    return taken;
}

std::size_t Opener::workOrdersWaiting() const {
    return std::ranges::count_if(waiting_, isWorkOrder);
}

void Opener::dropWorkOrders() {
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
    imports_.takeUpUnfinished();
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
    if (shell_.window.savePath && toSave_)
        order({.file = *shell_.window.savePath, .saved = std::exchange(toSave_, nullptr)});
    // Opening an archive in Explorer pauses a play, so the quiet has to last through a pause.
    handedOver_&& shell_.screens.holdsPlay() ? shell_.notices.showTask(std::nullopt) : reportImports();
    showNext();
}

void Opener::showNext() {
    Navigator& screens = shell_.screens;
    mayInterrupt_ = mayInterrupt_ && !screens.holdsPlay() && !screens.top()->busy();
    if (waiting_.empty() || screens.changing() || screens.quitting() ||
        (!mayInterrupt_ && !screens.showsFirst()))
        return;
    if (isWorkOrder(waiting_.front())) return screens.returnToFirst(shell_.router.work());
    if (auto* replay = std::get_if<ReplayRequest>(&waiting_.front())) {
        if (!findMapOf(*replay)) return;
        const Replay& keys = replay->replay;
        const PlayId id = keys.osu ? playIdOf(replay->map->key, keys.summary.mods.rate, *keys.osu)
                                   : playIdOf(keys.summary.map, replay->name);
        screens.returnToFirst(shell_.router.replay(replay->map, keys, id));
    } else {
        screens.returnToFirst(shell_.router.opening(std::get<ChartPlace>(waiting_.front())));
    }
    waiting_.pop_front();
    mayInterrupt_ = false;
    playlistLeft_ = waiting_.size() - workOrdersWaiting();
    if (playlistLeft_ > 0)
        shell_.notices.tell(formatGrouped(std::ssize(waiting_)) +
                            " more to come. Leaving a play ends the list.");
}

bool Opener::findMapOf(ReplayRequest& replay) {
    if (replay.map || loading_.busy()) return replay.map != nullptr;
    const SongList& songs = *app_.library.songs();
    const PlaySummary& play = replay.replay.summary;
    const auto place = replay.replay.osu ? songs.findByMd5(replay.osuMap)
                                         : songs.find(app_.tracker.links()->withSameNotes(play.map));
    const Error missing{Message::verbatim(
        replay.replay.osu
            ? replay.name +
                  ": The replay's map is not among your songs, has changed since, or is converted." +
                  (replay.kept ? " The replay is kept, and counts once you add its 4-key map." : "")
            : "The replay is of " + play.artist + " - " + play.title + " [" + play.version +
                  "], which is not among your songs.")};
    const auto settle = [this](const Result<SharedMap>& map) {
        if (map) return static_cast<void>(std::get<ReplayRequest>(waiting_.front()).map = *map);
        waiting_.pop_front();
        shell_.router.refuse(map.error());
    };
    if (place) {
        app_.library.load(loading_, place->map->key, settle);
    } else if (!app_.library.progress().scanning && !app_.tracker.working() && !imports_.state() &&
               !rescanDue_) {
        settle(missing);
    }
    return false;
}

void Opener::reportImports() {
    for (const auto& [archive, imported] : std::exchange(imported_, {})) {
        const std::optional<std::string> news = reportImport(archive, imported);
        if (!news) continue;
        if (imported && imported->updated) ++updatesDone_;
        const std::string updates =
            updatesDone_ == 0 ? "." : ", " + formatGrouped(updatesDone_) + " in place of earlier imports.";
        shell_.notices.tell(
            ++importsDone_ == 1 ? *news : formatGrouped(importsDone_) + " archives are imported" + updates);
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
    const std::string more =
        state->waiting > 0 ? " (" + std::to_string(state->waiting) + " more to come)" : "";
    shell_.notices.showTask(
        Notices::Task{"Importing " + utf8(state->archive.filename()) + more, state->progress.percent()});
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
        if (imported->maps.empty()) return std::nullopt;  // Its warnings say so.
        app_.selection.reveal(imported->maps.front());
    }
    if (imported->updated) return name + " takes the place of its earlier import. Your scores stay.";
    return name + (imported->alreadyThere ? " was imported before." : " is imported.");
}

void Opener::finish() {
    reportImports();
    if (imports_.state()) app_.saver.save("imports", imports_.noteUnfinished());
}

}  // namespace koolkey
