#pragma once

#include <atomic>
#include <future>

#include "app/context.h"
#include "app/screens/select/song_browser.h"
#include "base/latest_job.h"
#include "store/shelf_store.h"

namespace koolkey {

// Which songs are listed, besides by the search.
struct Shown {
    enum class Kind { All, Favourites, Hidden, Filter, Collection };

    Kind kind = Kind::All;
    std::string name = "All songs";
    std::string filter = {};  // As it would be typed.
    std::string game = {};    // A collection's. The player's own have none, and go by `id`.
    std::uint64_t id = 0;

    friend bool operator==(const Shown&, const Shown&) = default;
};

// The library as the player keeps it: with collections, hidden maps and grades, searched and grouped.
class SongCatalog {
public:
    struct ListedCollection {
        Shown shown;
        const Collection* collection = nullptr;
    };

    explicit SongCatalog(Context& context);
    ~SongCatalog() { stopping_ = true; }
    SongCatalog(const SongCatalog&) = delete;
    SongCatalog& operator=(const SongCatalog&) = delete;

    // Each frame. Returns whether search() would now give something else.
    bool update();
    // Takes in the plays of this run, and what other copies of the game have saved. It reads the disk.
    void lookAgain(MapKey selected);

    GroupedSongs search(const std::string& text);
    const std::shared_ptr<const SongList>& songs() const { return songs_; }
    const PlayRecords& records() const { return records_; }
    // Of a play from the records, or from osu!.
    Result<Replay> replayOf(const StoredPlay& play) const;

    Shown shown;

    const Shelves& shelves() const { return shelves_.shelves(); }
    void change(Shelves::Change change);
    // The player's own first. They last until the next update() or change().
    std::vector<ListedCollection> collections() const;

    // Moves the set's folder to the Recycle Bin, in the background. Its maps go from the list at once.
    void deleteFolderOf(const SongSet& set);
    std::vector<MapKey> mapsInFolderOf(const SongSet& set) const;

private:
    struct Deletion {
        std::vector<MapKey> maps;
        std::future<Status> outcome;
    };

    struct PlayListing {
        std::optional<PlayRecords> records;  // None if there is nothing new.
        Warnings warnings;
        bool complete = true;
        std::uint64_t stamp = 0;
    };

    void followAllPlays();
    void takeListing(PlayListing listing);
    void recount(MapKey selected);
    void readPlaysOf(MapKey map);
    void takeShelves();
    void finishDeletions();

    Context& game_;
    std::shared_ptr<const SongList> songs_;
    ShelfStore shelves_;
    std::map<std::uint64_t, Collection> own_;
    Collection hidden_;
    std::vector<MapKey> unlisted_;  // Hidden, or being deleted.
    std::vector<Deletion> deletions_;
    PlayRecords records_;
    // These two are kept between keystrokes.
    std::optional<NumberedRecords> numbered_;
    std::optional<std::pair<SongGrouping, SongGrouper>> grouper_;
    bool changed_ = true;
    LatestJob<std::vector<MapKey>> recount_;  // Gives the maps whose files the records do not match.
    std::atomic<bool> stopping_ = false;
    std::future<PlayListing> listing_;
    std::optional<std::uint64_t> listedStamp_;  // Of the last listing that was complete.
    std::optional<Instant> listingDue_ = Instant{};
    bool warnedOfPlays_ = false;
};

}  // namespace koolkey
