#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <vector>

#include "app/open_request.h"
#include "app/shell.h"
#include "library/import_queue.h"

namespace koolkey {

struct Services;

// Does what a path from the command line, a drop or another copy of the game asks for. Folders, skins and
// archives are taken at once. What needs a screen waits in one queue, and never takes the place of a play.
class Opener {
public:
    Opener(Shell& shell, Services& services);

    // It looks at the disk, so it comes before the first frame.
    void openCommandLine();
    void open(std::vector<std::filesystem::path> paths);
    void order(WorkOrder order) { waiting_.emplace_back(std::move(order)); }
    // `then` is called if the player chooses a place. The name's extension is the file's type.
    void askWhereToSave(const std::string& suggestedName,
                        std::function<void(const std::filesystem::path&)> then);
    // Asks the player where, and then orders the set saved as a .osz.
    void saveAsOsz(const SharedSet& set);

    // The work screen takes its orders with these three.
    std::optional<WorkOrder> takeWorkOrder();
    std::size_t workOrdersWaiting() const;
    void dropWorkOrders();
    // Forgets the maps and replays that were opened together with the one that the player has just left.
    void dropPlaylist();

    // Takes up what earlier runs left unfinished, and from now on what other copies hand over.
    void startTakingArchives();
    // Call it each frame, even in a play.
    void takeHandedArchives();
    // Call it each frame outside a live play.
    void update();
    // At exit, the first stops the imports, and the second tells of those that ended and notes the rest.
    void stop() { imports_.stop(); }
    void finish();

private:
    void take(std::vector<OpenRequest> requests);
    void addFolder(const FolderRequest& folder);
    void showNext();
    void putBackWorkOrder();
    // Returns whether it has its map.
    bool findMapOf(ReplayRequest& replay);
    // Returns whether its play is known. Someone else's is then among the map's scores.
    bool findPlayOf(ReplayRequest& replay);
    void reportImports();
    // Returns the good news, if there is any.
    std::optional<std::string> reportImport(const std::filesystem::path& archive,
                                            const Result<Imported>& imported);

    Shell& shell_;
    Services& app_;
    JobQueue reading_;
    JobQueue loading_;
    ImportQueue imports_;
    std::deque<OpenRequest> waiting_;
    std::optional<WorkOrder> inHand_;  // The work screen has taken it, and has not asked for the next.
    std::vector<std::pair<std::filesystem::path, Result<Imported>>> imported_;
    std::function<void(const std::filesystem::path&)> onSavePath_;
    Instant rescanAllowed_;
    int importsDone_ = 0;
    int updatesDone_ = 0;  // It counts those of the present batch.
    bool rescanDue_ = false;
    bool handedOver_ = false;    // One of the imports that are still to be told came from another copy.
    bool mayInterrupt_ = false;  // The next request came outside a play, so it need not wait for song select.
    std::size_t playlistLeft_ = 0;
};

}  // namespace koolkey
