#pragma once

#include "app/coach.h"
#include "app/opener.h"
#include "ui/popup.h"

namespace koolkey {

// Whether Koolkey made its maps from its music.
bool isGeneratedSet(const SongSet& set);

// The menus that make such a set again, and save it for osu!.
class RemakeMenus {
public:
    RemakeMenus(Shell& shell, JobQueue& queue, const FileSystem& files, const PlayHistory& history,
                const CollectionStore& collections, const Coach& coach, Opener& opener,
                std::function<void(Popup::Content)> open)
        : shell_(shell),
          queue_(queue),
          files_(files),
          history_(history),
          collections_(collections),
          coach_(coach),
          opener_(opener),
          open_(std::move(open)) {}

    // Gives what the set's menu gains. `map` is the selected one.
    std::vector<Popup::Item> itemsFor(const SharedSet& set, const MapInfo& map);

private:
    // Each choice changes one thing of how the selected map was made.
    void offer();
    void offerPatterns();
    Popup::Item itemFor(std::string label, std::string explanation, const Recipe& recipe);
    bool isWanted(MapKey map) const;
    void order(const Recipe& recipe);

    Shell& shell_;
    JobQueue& queue_;
    const FileSystem& files_;
    const PlayHistory& history_;
    const CollectionStore& collections_;
    const Coach& coach_;
    Opener& opener_;
    std::function<void(Popup::Content)> open_;
    // The rest is about the set whose menu is open.
    SharedSet set_;
    MapInfo map_;
    std::filesystem::path music_;
    Recipe recipe_;
    int lastTake_ = 1;
};

}  // namespace koolkey
