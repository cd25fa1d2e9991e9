#include "app/screens/select/song_catalog.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {

// It holds all that one search needs, so that its job shares nothing with the frame.
struct SongCatalog::Search {
    GroupedSongs operator()(Job& job) const {
        std::set<MapKey> without = in.beingDeleted;
        if (shown.kind != Shown::Kind::Hidden)
            without.insert(in.collections->hidden.begin(), in.collections->hidden.end());
        const bool byDifficulty = order == SongOrder::Stars || order == SongOrder::Rating;
        SongQuery query{.text = text,
                        .order = byDifficulty ? (inStars ? SongOrder::Stars : SongOrder::Rating) : order,
                        .rate = in.mods.rate,
                        .inStars = inStars,
                        .without = &without,
                        .statsOf = [this](MapKey map) { return in.plays->statsOf(map, in.mods); }};
        query.withGenerated = withGenerated;
        if (shown.kind == Shown::Kind::Favourites) query.favourites = &favourites;
        if (shown.kind == Shown::Kind::Hidden) query.only = &in.collections->hidden;
        if (shown.id != 0) query.only = &in.collections->own.at(shown.id).maps;

        std::vector<Collection> own;
        if (grouping == SongGrouping::Collection) {
            for (const auto& [id, each] : in.collections->own)
                own.push_back({each.name, "", {each.maps.begin(), each.maps.end()}});
        }
        std::ranges::stable_sort(own, {}, [](const Collection& each) { return foldCase(each.name); });
        GroupingQuery by{grouping, {}, importedRoot};
        for (const Collection& each : own) by.collections.push_back(&each);
        std::set<MapKey> ofGame;
        for (const Collection& each : in.songs->collections()) {
            by.collections.push_back(&each);
            if (shown != Shown{Shown::Kind::Collection, Message::verbatim(each.name), "", each.game})
                continue;
            ofGame.insert(each.maps.begin(), each.maps.end());
            query.only = &ofGame;
        }
        FoundSongs found = searchSongs(*in.songs, query);
        return job.stop.stopRequested() ? GroupedSongs() : groupSongs(std::move(found), query, by);
    }

    Inputs in;
    Shown shown;
    std::string text;
    SongOrder order;
    SongGrouping grouping;
    bool inStars;
    std::set<std::string> favourites;
    std::string importedRoot;
    bool withGenerated;
};

void SongCatalog::search(const std::string& text, OnFound then) {
    if (shown.kind == Shown::Kind::Collection) {
        // It may have been renamed or deleted.
        const std::vector<ListedCollection> all = collections();
        const auto found = std::ranges::find_if(all, [this](const ListedCollection& each) {
            return shown.id != 0 ? each.shown.id == shown.id : each.shown == shown;
        });
        shown = found == all.end() ? Shown() : found->shown;
    }
    searched_ = inputs();
    const Settings& settings = preferences_.settings();
    queue_.replace(Search{searched_, shown, shown.filter + ' ' + text, settings.sortOrder, settings.grouping,
                          settings.showStars, settings.favourites, importedRoot_, settings.showsGenerated},
                   [songs = searched_.songs, then = std::move(then)](GroupedSongs found) {
                       then(songs, std::move(found));
                   });
}

std::vector<SongCatalog::ListedCollection> SongCatalog::collections() const {
    std::vector<ListedCollection> listed;
    for (const auto& [id, own] : collections_.current()->own)
        listed.push_back(
            {{Shown::Kind::Collection, Message::verbatim(own.name), "", "", id}, std::ssize(own.maps)});
    std::ranges::stable_sort(
        listed, {}, [](const ListedCollection& each) { return foldCase(each.shown.name.english()); });
    for (const Collection& collection : library_.songs()->collections())
        listed.push_back({{Shown::Kind::Collection, Message::verbatim(collection.name), "", collection.game},
                          std::ssize(collection.maps)});
    return listed;
}

std::vector<MapKey> SongCatalog::mapsOf(const Shown& collection) const {
    const auto& own = collections_.current()->own;
    if (const auto found = own.find(collection.id); found != own.end())
        return {found->second.maps.begin(), found->second.maps.end()};
    for (const Collection& each : library_.songs()->collections()) {
        if (each.game == collection.game && each.name == collection.name.english()) return each.maps;
    }
    return {};
}

}  // namespace koolkey
