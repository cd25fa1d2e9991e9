#pragma once

#include <memory>
#include <span>

#include "library/song_groups.h"

namespace koolkey {

// The sets that match a search, and which of their maps is selected.
class SongBrowser {
public:
    // Selects `preferred` if it matches, else the map that was selected, else the first. Of a map in several
    // groups, it stays in the group that was open.
    void show(std::shared_ptr<const SongList> songs, GroupedSongs found, MapKey preferred);

    // Puts a draft in the place of the selected song, and takes any other out again. It selects `preferred`,
    // or else the difficulty that is nearest to the last one. Returns whether anything has changed.
    bool showDraft(const SharedSet& draft, MapKey preferred);

    // On into the next or previous set, and round the ends of the list.
    void moveByMap(int direction);
    // To the difficulty there that is nearest in rating.
    void selectSet(int index);
    void selectMap(int index) { map_ = index; }
    void selectGroup(int index);
    // Another set than the selected one, if there is one. In groups, it is one of the open group. From a set
    // with maps it goes to another, so that unmade songs do not crowd those out.
    void selectRandom(std::uint32_t random);
    // Back from the last random pick that started at a map which is still listed.
    void undoRandom();
    // The map that is to be selected if these go from the list.
    MapKey neighbourOf(std::span<const MapKey> going) const;

    std::span<const FoundSet> found() const { return found_.sets; }
    std::span<const GroupedSongs::Group> groups() const { return found_.groups; }
    int setCount() const { return static_cast<int>(found_.sets.size()); }
    std::size_t mapsFound() const { return found_.mapCount; }
    int setIndex() const { return set_; }
    int mapIndex() const { return map_; }
    // That of the selected set. Without groups it is -1, and openGroup() is all the sets.
    int groupIndex() const;
    GroupedSongs::Group openGroup() const;
    // It is null until the first search has ended.
    const std::shared_ptr<const SongList>& songs() const { return songs_; }
    // Both are null if nothing matches.
    const SongSet* set() const { return found_.sets.empty() ? nullptr : found_.sets[set_].set; }
    const MapInfo* map() const { return found_.sets.empty() ? nullptr : found_.sets[set_].maps[map_]; }
    // For work that outlasts the list.
    SharedSet shared(const SongSet* set) const {
        return set == draft_.get() ? draft_ : SharedSet(songs_, set);
    }

private:
    bool selectKey(MapKey key, int searchFrom);
    bool selectFile(const std::string& folder, const MapInfo& like, int searchFrom);
    void noteRating();
    void selectNearestMap();
    int mapCount() const { return static_cast<int>(found_.sets[set_].maps.size()); }

    std::shared_ptr<const SongList> songs_;
    GroupedSongs found_;
    int set_ = 0;
    int map_ = 0;
    std::vector<MapKey> beforeRandom_;
    SharedSet draft_;
    std::vector<const MapInfo*> draftMaps_;
    int draftAt_ = 0;
    FoundSet beforeDraft_;
    double rating_ = 0;  // It is that of the last selected map that has one.
};

}  // namespace koolkey
