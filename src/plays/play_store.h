#pragma once

#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "plays/history_format.h"
#include "plays/play_history.h"

namespace koolkey {

// Keeps the plays in step with their files, and stores them in history.dat. Each call may take long, so
// PlayHistory makes them in jobs. Not thread-safe.
class PlayStore {
public:
    explicit PlayStore(DataFolder data);

    void setRules(const PlayRules& rules) {
        listIsStale_ = std::exchange(rules_, rules) != rules || listIsStale_;
    }
    // A file in the data folder goes to the Recycle Bin.
    void erase(const Play& play, Job& job);

    // Reads the history, and takes in the .kkr files that are new or gone. With `only`, it looks at the
    // folders of those maps and of any that it could not list before. It opens no file that it knows.
    void scanScores(const std::optional<std::set<MapKey>>& only, Job& job);
    // Takes in the .osr files that are new or gone. A replay is judged once, when its map is listed.
    void scanOsu(const SongList& songs, const OsuFolders& osu, Job& job);
    // Gathers the evidence of our own plays that have none, or that other code has judged.
    void study(const SongList& songs, Job& job);
    // The play need not be saved yet, nor its map be in the library.
    void add(Play play, const LoadedMap& map);
    // Keeps what other copies of the game have stored. It does nothing unless something has changed.
    void save(Job& job);

    // Gives null if nothing has changed since the last call.
    std::shared_ptr<const PlayList> takeList();

private:
    class OsuScan;

    static bool isCurrent(const Play& play);
    static void gatherEvidenceOf(Play& play, const std::vector<LaneEdge>& edges, const LoadedMap& map,
                                 std::span<const Stall> stalls = {});
    static std::string salvage(const DataFolder& data, std::string_view damaged);
    void load(Job& job);
    bool takeIn(std::string_view bytes);
    void merge(std::vector<Play> stored);
    void migrate(Job& job);
    bool scanScoreFolder(MapKey map, Job& job);
    void put(Play play);
    void remove(const Play& play);
    void saveNowAndThen(Job& job);
    std::vector<SharedPlay> all() const;

    DataFolder data_;
    StoredFile file_;
    CacheFile<OsrIndex> osrFile_;
    std::map<MapKey, std::map<PlayId, SharedPlay>> plays_;
    std::optional<OsrIndex> osrIndex_;
    std::set<PlayId> removed_;  // Another copy's save must not bring these back.
    std::set<PlayId> warned_;
    std::optional<std::set<MapKey>> unlisted_;  // It is unset until the folder of all scores has been listed.
    std::vector<SkippedFiles> skipped_;
    std::vector<std::filesystem::path> migrated_;  // These files go once their content is saved.
    std::chrono::steady_clock::time_point saveDue_;
    std::uint64_t hashOnDisk_ = 0;
    PlayRules rules_;
    bool loaded_ = false;
    bool unsaved_ = false;
    bool listIsStale_ = true;
};

}  // namespace koolkey
