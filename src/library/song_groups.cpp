#include "library/song_groups.h"

#include <algorithm>
#include <map>

namespace koolkey {
namespace {

// The groups of one grouping, in their order. `placeMap` adds to a list the groups that hold a map.
struct Grouper {
    std::vector<std::string> names;
    std::function<void(const SongSet& set, const MapInfo& map, std::vector<std::size_t>& groups)> placeMap;
};

Grouper byCollection(const std::vector<const Collection*>& collections, bool onlyPacks) {
    Grouper grouper;
    std::vector<std::pair<MapKey, std::size_t>> members;
    for (const Collection* collection : collections) {
        if (onlyPacks && !collection->isPack) continue;
        for (const MapKey key : collection->maps) members.emplace_back(key, grouper.names.size());
        grouper.names.push_back(collection->name +
                                (collection->game.empty() ? "" : "  ·  " + collection->game));
    }
    std::ranges::sort(members);
    grouper.placeMap = [members = std::move(members), rest = grouper.names.size()](
                           const SongSet&, const MapInfo& map, auto& groups) {
        auto at = std::ranges::lower_bound(members, map.key, {}, [](const auto& each) { return each.first; });
        for (; at != members.end() && at->first == map.key; ++at) groups.push_back(at->second);
        if (groups.empty()) groups.push_back(rest);
    };
    grouper.names.emplace_back(tr(onlyPacks ? "grouped.no_pack" : "grouped.no_collection"));
    return grouper;
}

Grouper bySource(const std::vector<FoundSet>& found, const std::string& importedRoot) {
    std::vector<std::string> names;
    std::map<const SongSource*, std::string> labels;
    for (const FoundSet& each : found) {
        const SongSource& source = *each.set->source;
        if (labels.contains(&source)) continue;
        const std::string root = source.root();
        names.push_back(labels[&source] = root == importedRoot
                                              ? tr("grouped.imported")
                                              : (source.game().empty() ? root : source.game()));
    }
    std::ranges::sort(names);
    return {
        names, [names, labels](const SongSet& set, const MapInfo&, auto& groups) {
            groups.push_back(std::ranges::lower_bound(names, labels.at(set.source.get())) - names.begin());
        }};
}

Grouper byDifficulty(Rate rate, bool inStars) {
    std::vector<std::string> names;
    std::vector<int> ends;
    for (const DifficultyRange& range : difficultyRanges(inStars)) {
        names.push_back(range.name.translated());
        if (range.beyond) ends.push_back(*range.beyond);
    }
    names.push_back(tr("music.group_unmade"));
    return {names, [=](const SongSet& set, const MapInfo& map, auto& groups) {
                if (set.unmade()) return groups.push_back(ends.size() + 1);
                // A figure counts as it is shown: 2.996 stars are 3.00.
                const double shown = inStars ? map.stars(rate) + 0.005 : map.rating(rate) + 0.05;
                groups.push_back(std::ranges::upper_bound(ends, shown) - ends.begin());
            }};
}

Grouper byGrade(const SongQuery& query) {
    std::vector<std::string> names;
    for (int grade = 0; grade <= static_cast<int>(Grade::D); ++grade)
        names.push_back(tr("grouped.grade", gradeName(static_cast<Grade>(grade))));
    names.push_back(tr("grouped.no_grade"));
    return {names, [&query, none = names.size() - 1](const SongSet&, const MapInfo& map, auto& groups) {
                const std::optional<Grade> grade = query.statsOf(map.key).grade;
                groups.push_back(grade ? static_cast<std::size_t>(*grade) : none);
            }};
}

Grouper grouperFor(const std::vector<FoundSet>& found, const SongQuery& query, const GroupingQuery& by) {
    switch (by.grouping) {
        case SongGrouping::Source: return bySource(found, by.importedRoot);
        case SongGrouping::Difficulty: return byDifficulty(query.rate, query.inStars);
        case SongGrouping::Grade: return byGrade(query);
        default: return byCollection(by.collections, by.grouping == SongGrouping::Pack);
    }
}

}  // namespace

std::vector<DifficultyRange> difficultyRanges(bool inStars) {
    const std::vector<int> ends =
        inStars ? std::vector{1, 2, 3, 4, 5, 6, 7, 8} : std::vector{4, 7, 10, 13, 16, 20};
    std::vector<DifficultyRange> ranges{
        {inStars ? msg("grouped.under_one_star") : msg("grouped.rating_under", ends.front()), 0,
         ends.front()}};
    for (std::size_t i = 1; i < ends.size(); ++i)
        ranges.push_back(
            {msg(inStars ? "grouped.stars_between" : "grouped.rating_between", ends[i - 1], ends[i]),
             ends[i - 1], ends[i]});
    ranges.push_back({msg(inStars ? "grouped.stars_and_more" : "grouped.rating_and_more", ends.back()),
                      ends.back(), std::nullopt});
    return ranges;
}

GroupedSongs groupSongs(FoundSongs found, const SongQuery& query, const GroupingQuery& by) {
    if (by.grouping == SongGrouping::None) return {std::move(found), {}};
    const Grouper grouper = grouperFor(found.sets, query, by);
    struct Member {
        const SongSet* set;
        const MapInfo* map;
        bool unmade;
    };
    std::vector<std::vector<Member>> members(grouper.names.size());
    std::size_t total = 0;
    std::vector<std::size_t> groups;
    for (const FoundSet& each : found.sets) {
        for (const MapInfo* map : each.maps) {
            groups.clear();
            grouper.placeMap(*each.set, *map, groups);
            for (const std::size_t group : groups)
                members[group].push_back({each.set, map, each.set->unmade()});
            total += groups.size();
        }
    }
    GroupedSongs grouped{{{}, std::make_unique<const MapInfo*[]>(total), found.mapCount}, {}};
    const MapInfo** end = grouped.maps.get();
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (members[index].empty()) continue;
        GroupedSongs::Group group{grouper.names[index], static_cast<int>(grouped.sets.size())};
        for (const Member& member : members[index]) {
            if (group.count == 0 || grouped.sets.back().set != member.set) {
                grouped.sets.push_back({member.set, {end, end}});
                ++group.count;
            }
            *end++ = member.map;
            auto& maps = grouped.sets.back().maps;
            maps = {maps.data(), maps.size() + 1};
            if (!member.unmade) ++group.maps;
        }
        grouped.groups.push_back(std::move(group));
    }
    return grouped;
}

}  // namespace koolkey
