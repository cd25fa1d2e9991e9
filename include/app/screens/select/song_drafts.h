#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/coach.h"
#include "app/environment.h"
#include "app/shell.h"
#include "app/sources.h"
#include "base/lru_cache.h"
#include "library/chosen_names.h"
#include "store/saver.h"
#include "ui/controls.h"
#include "ui/ui.h"
#include "workshop/draft.h"

namespace koolkey {

// Gives the recipe of one map at the player's level, which leans to the pattern that the coach would work on.
// It gives nothing until a play has shown that level.
std::optional<Recipe> atMyLevel(const Coach& coach, Recipe recipe = {});
// Gives Beginner to Expert, and the map at the player's level.
Recipes firstRecipes(const Coach& coach);

// Makes the maps of the unmade song that song select is at. They stay in memory until they are kept.
class SongDrafts {
public:
    SongDrafts(Shell& shell, const Environment& environment, Saver& saver, Sources& sources,
               const Coach& coach)
        : shell_(shell),
          environment_(environment),
          saver_(saver),
          sources_(sources),
          coach_(coach),
          making_(shell.jobs, Priority::Background) {}

    // Takes the selected song as the library lists it, or null if that has maps. Call it each frame.
    void follow(const SharedSet& song);

    // These are about that song. Its set is null until its maps are made.
    SharedSet set() const { return current() ? current()->set : nullptr; }
    // Gives the map that is to be selected, or no key if any will do.
    MapKey firstChoice() const;
    // These two need its set. With `atLevel`, the map at the player's level will be the first choice.
    const RecipeBook& recipes() const { return current()->draft->files.recipes; }
    void remake(const std::function<void(Recipes&)>& change, bool atLevel);

    // Makes the maps at once. `then` is dropped if that fails, or if the selection moves on.
    void await(std::function<void()> then);
    bool awaited() const { return then_ != nullptr; }
    void stopWaiting() { then_ = nullptr; }
    // Call it once the set is on the screen.
    void resume();

    // Says how far the maps are, or why there are none.
    void draw(Ui& ui, Box box, const Controls& controls) const;

    // Loads one of a draft's maps as the latest job of `queue`.
    void load(JobQueue& queue, const SharedSet& set, const MapInfo& map,
              const std::function<void(const Result<SharedMap>&)>& then);
    // Stores a draft that set() has given.
    void keep(const SharedSet& set, const std::optional<ChosenNames>& names = std::nullopt);
    // Takes a generated set among the data folder's songs.
    void rename(const SongSet& set, const ChosenNames& names);

private:
    struct Made {
        Recipes recipes;
        std::shared_ptr<const Draft> draft = {};
        SharedSet set = {};
        std::optional<Error> failure = {};
    };

    static constexpr std::size_t kMostRemembered = 8;

    const Made* current() const { return made_.peek(song_); }
    void start(const Recipes& recipes);

    Shell& shell_;
    const Environment& environment_;
    Saver& saver_;
    Sources& sources_;
    const Coach& coach_;
    JobQueue making_;
    SharedSet song_;
    Instant selectedAt_;
    LruCache<SharedSet, Made> made_{kMostRemembered};  // The key is the song.
    std::function<void()> then_;
    bool prefersMyLevel_ = true;
};

}  // namespace koolkey
