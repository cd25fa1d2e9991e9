#pragma once

#include <functional>
#include <vector>

#include "app/opener.h"
#include "app/screens/select/song_drafts.h"
#include "plays/play_history.h"
#include "store/collection_store.h"
#include "ui/popup.h"

namespace koolkey {

// The menus of a generated song: they keep its maps, make them again, rename it and save it for osu!.
class RemakeMenus {
public:
    RemakeMenus(Shell& shell, JobQueue& queue, const DataFolder& data, const PlayHistory& history,
                const CollectionStore& collections, const Coach& coach, Opener& opener, SongDrafts& drafts,
                std::function<void(Popup::Content)> open)
        : shell_(shell),
          queue_(queue),
          data_(data),
          history_(history),
          collections_(collections),
          coach_(coach),
          opener_(opener),
          drafts_(drafts),
          open_(std::move(open)) {}

    // Gives what the set's menu gains. `map` is the selected one. The items of `edits` move into a menu of
    // their own, so that the set's menu needs no scrolling.
    std::vector<Popup::Item> itemsFor(const SharedSet& set, const MapInfo& map, Popup::Content edits);

private:
    using Change = std::function<void(Recipe&)>;

    void readAndOffer();
    // Each choice changes one thing of how the selected map was made.
    void offer();
    void offerTempos();
    void offerPatterns();
    void offerNames();
    void ask(const std::string& title, const std::string& text,
             const std::function<void(const std::string&)>& take);
    Popup::Item itemFor(std::string label, std::string explanation, const Change& change,
                        bool ticked = false);
    Recipe recipeOf(MapKey map) const { return book_.contains(map) ? book_.at(map) : Recipe(); }
    bool isWanted(MapKey map) const;
    void apply(const Change& change);
    void order(Recipe recipe);
    void rename(const ChosenNames& names);

    Shell& shell_;
    JobQueue& queue_;
    const DataFolder& data_;
    const PlayHistory& history_;
    const CollectionStore& collections_;
    const Coach& coach_;
    Opener& opener_;
    SongDrafts& drafts_;
    std::function<void(Popup::Content)> open_;
    // The rest is about the set whose menu is open.
    SharedSet set_;
    MapInfo map_;
    std::filesystem::path music_;
    RecipeBook book_;
};

}  // namespace koolkey
