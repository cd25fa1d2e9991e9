#pragma once

#include "library/song_search.h"

namespace koolkey {

// The sets of a search, in groups. A set is in each group that holds one of its maps, with those maps.
struct GroupedSongs : FoundSongs {
    struct Group {
        std::string name;
        int first = 0;  // Into `sets`.
        int count = 0;  // Never 0.
        int maps = 0;
    };

    std::vector<Group> groups;  // Empty without grouping.
};

// Knows the groups of each map in one list. It costs more to make than a search, so keep it between
// keystrokes.
class SongGrouper {
public:
    struct Inputs {
        std::vector<const Collection*> collections;
        std::string importedRoot;
        Rate rate;
        const NumberedRecords* records = nullptr;  // Needed for grades.
    };

    SongGrouper(SongGrouping grouping, const SongList& songs, const Inputs& inputs);

    // Whether other mods would put maps into other groups.
    static bool followsMods(SongGrouping grouping) {
        return grouping == SongGrouping::Difficulty || grouping == SongGrouping::Grade;
    }

    // Keeps the order of the sets within each group.
    GroupedSongs group(FoundSongs found) const;

private:
    void useCollections(const SongList& songs, const std::vector<const Collection*>& collections,
                        bool onlyPacks);
    void useSources(const SongList& songs, const std::string& importedRoot);
    void useDifficulties(const SongList& songs, Rate rate);
    void useGrades(const SongList& songs, const NumberedRecords& records);
    void addNextMap(std::size_t group);
    template <class Visit>
    void forEachMember(const FoundSongs& found, Visit visit) const;

    std::vector<std::string> names_;           // Empty without grouping.
    std::vector<std::uint32_t> groups_;        // Of each map in turn.
    std::vector<std::uint32_t> starts_ = {0};  // Into `groups_`, by MapNumber, and one for the end.
};

}  // namespace koolkey
