#pragma once

#include "app/screens/select/song_browser.h"
#include "app/shell.h"
#include "library/song_library.h"
#include "plays/play_history.h"
#include "store/collection_store.h"

namespace koolkey {

// Which songs are listed, besides by the search.
struct Shown {
    enum class Kind { All, Favourites, Hidden, Filter, Collection };

    Kind kind = Kind::All;
    Message name = msg("shown.all");
    std::string filter = {};  // As it would be typed.
    std::string game = {};    // A collection's. The player's own have none, and go by `id`.
    std::uint64_t id = 0;

    friend bool operator==(const Shown&, const Shown&) = default;
};

// Searches and groups the library as the player keeps it, with collections, hidden maps and grades.
class SongCatalog {
public:
    struct ListedCollection {
        Shown shown;
        std::int64_t maps = 0;
    };
    using OnFound = std::function<void(std::shared_ptr<const SongList>, GroupedSongs)>;

    SongCatalog(Shell& shell, const DataFolder& data, const SongLibrary& library, const PlayHistory& history,
                const CollectionStore& collections)
        : queue_(shell.jobs, Priority::Interactive),
          preferences_(shell.preferences),
          importedRoot_(folderSourceRoot(data.songs())),
          library_(library),
          history_(history),
          collections_(collections) {}

    // It runs as a job, in place of any search that has not ended.
    void search(const std::string& text, OnFound then);
    // Whether something that the last search went by has changed since.
    bool isStale() const { return searched_ != inputs(); }
    bool searching() const { return queue_.busy(); }
    // The player's own come first.
    std::vector<ListedCollection> collections() const;
    std::vector<MapKey> mapsOf(const Shown& collection) const;

    Shown shown;
    std::set<MapKey> beingDeleted;  // These are not listed.

private:
    struct Inputs {
        std::shared_ptr<const SongList> songs;
        std::shared_ptr<const PlayList> plays;
        std::shared_ptr<const Collections> collections;
        Mods mods;
        std::set<MapKey> beingDeleted;

        friend bool operator==(const Inputs&, const Inputs&) = default;
    };
    struct Search;

    Inputs inputs() const {
        return {library_.songs(), history_.plays(), collections_.current(), preferences_.mods(),
                beingDeleted};
    }

    JobQueue queue_;
    Preferences& preferences_;
    std::string importedRoot_;
    const SongLibrary& library_;
    const PlayHistory& history_;
    const CollectionStore& collections_;
    Inputs searched_;
};

}  // namespace koolkey
