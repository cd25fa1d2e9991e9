#pragma once

#include <filesystem>
#include <optional>

#include "app/context.h"
#include "app/work_orders.h"
#include "chart/loaded_map.h"
#include "library/import_queue.h"
#include "store/osu/osr.h"

namespace koolkey {

bool isSkinFolder(const FileSystem& files, const std::filesystem::path& folder);
// An archive or a song, which ends up in the data folder.
bool isAddedFile(const FileSystem& files, const std::filesystem::path& path);
bool isReplayFile(const std::filesystem::path& path);

// Does what a path from the command line or a drop asks for: plays a map, imports an archive, makes maps of a
// song, adds a folder of songs, takes a skin or watches a replay.
class Opener {
public:
    explicit Opener(Context& context) : game_(context), imports_(context.profile.data()) {}

    // `chart` picks one of a file's charts. Sounds that come with a map from its folder are taken to be its
    // own.
    void open(const std::vector<std::filesystem::path>& paths, std::optional<int> chart = std::nullopt);
    // Takes up what earlier runs left unfinished, and from now on what other copies hand over.
    void startTakingArchives();
    // Each frame, even of a play.
    void takeHandedArchives();
    // For quitting.
    void stop();
    // Each frame outside a live play.
    void update();
    // Waiting for an import or for maps, or for the scan to find a replay's map.
    bool busy() const { return importing_ || game_.orders.screenIsOpen || replay_ || osr_; }

private:
    void openOne(const std::filesystem::path& path, std::optional<int> chart);
    void play(const ChartPlace& map);
    void addFolder(const std::filesystem::path& folder);
    void addSongFile(const std::filesystem::path& song);
    void showWaitingWork();
    void followImports();
    // Returns the good news, if there is any.
    std::optional<std::string> finishImport(const std::filesystem::path& archive,
                                            const Result<Imported>& imported);
    void openOsr(const std::filesystem::path& path);
    bool songsMayStillCome() const { return game_.library.progress().scanning || importing_; }
    void watchIfMapIsFound();
    void watchOsrIfMapIsFound();
    void refuse(const Error& error);

    Context& game_;
    ImportQueue imports_;
    bool handedOver_ = false;  // Among the imports whose outcome is still to be told.
    bool importing_ = false;
    bool workIsUrgent_ = false;  // A song has just come, outside a play.
    // Of these two, only the one that was opened last waits.
    std::optional<Replay> replay_;
    std::optional<Osr> osr_;
    std::string osrName_;
};

}  // namespace koolkey
