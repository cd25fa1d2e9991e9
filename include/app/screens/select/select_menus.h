#pragma once

#include "app/screens/select/remake_menus.h"
#include "app/screens/select/song_catalog.h"
#include "app/screens/select/song_deleter.h"
#include "ui/popup.h"

namespace koolkey {

Message orderName(SongOrder order);
Message groupingName(SongGrouping grouping);
Shown shownFavourites();
Shown shownByPattern(Pattern pattern);

// What the menus of song select offer, and what their items do.
class SelectMenus {
public:
    struct Screen {
        std::function<void(Popup::Content)> open;
        std::function<void(Action)> press;
        std::function<void()> searchAgain;
        std::function<void(MapKey)> prefer;  // It holds from the next search.
        std::function<void()> newDifficulty;
        std::function<void(const SharedSet&)> saveAsOsz;
        std::function<bool(const SongSet&)> isEdited;
    };

    SelectMenus(Shell& shell, JobQueue& queue, SongCatalog& catalog, CollectionStore& collections,
                SongDeleter& deleter, RemakeMenus& remakes, const SongBrowser& browser,
                const Controls& controls, Screen screen)
        : shell_(shell),
          queue_(queue),
          catalog_(catalog),
          collections_(collections),
          deleter_(deleter),
          remakes_(remakes),
          browser_(browser),
          controls_(controls),
          screen_(std::move(screen)) {}

    void offerOrders(PointF corner);
    void offerGroupings(PointF corner);
    void offerWhatIsShown(PointF corner);
    // Of the selected map.
    void offerOptions(PointF corner);

private:
    Popup::Item itemFor(std::string label, Action action) const;
    void addShown(Popup::Content& menu, const Shown& shown, std::string detail);
    void showOptions(PointF corner, const SharedSet& set, const MapInfo& map, bool canDelete);
    void addGenerated(Popup::Content& menu);
    void offerPatterns();
    void offerRatings();
    void offerMembership(PointF corner, const std::string& title, const std::vector<MapKey>& maps);
    void offerOwnCollections(PointF corner);
    void offerCourses(PointF corner);
    void playAsCourse(const Shown& collection);
    void offerChanges(PointF corner, const Shown& collection);
    void askForName(const std::string& title, const std::string& suggested,
                    const Collections::Change& change);
    void askForNewCollection(const std::vector<MapKey>& maps);
    void askToDelete(const SharedSet& set);
    void setHidden(const std::vector<MapKey>& maps, bool hidden);
    // For maps that are about to go from the list.
    void moveSelectionOff(const std::vector<MapKey>& maps);

    Shell& shell_;
    JobQueue& queue_;
    SongCatalog& catalog_;
    CollectionStore& collections_;
    SongDeleter& deleter_;
    RemakeMenus& remakes_;
    const SongBrowser& browser_;
    const Controls& controls_;
    Screen screen_;
};

}  // namespace koolkey
