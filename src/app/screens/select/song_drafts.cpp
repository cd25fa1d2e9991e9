#include "app/screens/select/song_drafts.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "app/widgets/making_progress.h"
#include "base/folder_walk.h"
#include "ui/widgets.h"
#include "workshop/add_song.h"

namespace koolkey {

std::optional<Recipe> atMyLevel(const Coach& coach, Recipe recipe) {
    recipe.lean = coach.patternToWorkOn();
    const std::optional<double> level = coach.levelFor(recipe.lean);
    if (!level) return std::nullopt;
    recipe.rating =
        std::clamp<double>(std::round(*level * 10) / 10, Recipe::kLeastRating, Recipe::kMostRating);
    recipe.beginner = false;
    return recipe;
}

Recipes firstRecipes(const Coach& coach) {
    return {{.beginner = true}, atMyLevel(coach)};
}

void SongDrafts::follow(const SharedSet& song) {
    // A player who scrolls past a song starts no work.
    constexpr double kRestMs = 200;
    if (song != song_) {
        song_ = song;
        made_.use(song);
        selectedAt_ = shell_.time.frameTime();
        prefersMyLevel_ = true;
        making_.cancel();
        stopWaiting();
    }
    if (song_ && !current() && !making_.busy() && shell_.time.frameTime() - selectedAt_ >= kRestMs)
        start(firstRecipes(coach_));
}

void SongDrafts::start(const Recipes& recipes) {
    const std::optional<Made> earlier = set() ? std::optional(*current()) : std::nullopt;
    made_.erase(song_);
    const auto work = [song = song_, recipes, environment = environment_](Job& job) -> Result<Made> {
        Result<Draft> draft = draftMaps(*song, recipes, environment.codecs, environment.data.files(),
                                        std::bind_front(&Job::advance, &job));
        const Result<SharedSet> set = draft ? setOfDraft(song, *draft) : draft.error();
        if (!set) return set.error();
        return Made{recipes, std::make_shared<const Draft>(std::move(*draft)), *set};
    };
    making_.replace(work, [this, recipes, earlier](const Result<Made>& made) {
        // A choice that the music cannot carry must not cost the player the maps that they had.
        made_.put(song_, made ? *made : earlier.value_or(Made{.recipes = recipes, .failure = made.error()}));
        if (made && earlier) {
            for (const Message& warning : made->draft->files.warnings) shell_.notices.warn(warning);
        }
        if (made) return;
        if (std::exchange(then_, nullptr) || earlier) shell_.notices.warn(made.error().message);
        if (made.error().notFound) sources_.rescan();
    });
}

void SongDrafts::remake(const std::function<void(Recipes&)>& change, bool atLevel) {
    if (!current()) return;
    prefersMyLevel_ = atLevel;
    Recipes changed = current()->recipes;
    change(changed);
    start(changed);
}

MapKey SongDrafts::firstChoice() const {
    if (!set() || !prefersMyLevel_) return {};
    const auto mine =
        std::ranges::find_if(recipes(), [](const auto& entry) { return entry.second.rating > 0; });
    return mine == recipes().end() ? MapKey{} : mine->first;
}

void SongDrafts::draw(Ui& ui, Box box, const Controls& controls) const {
    if (current() && current()->failure) {
        ui.text(tr("music.failed"), box.cutTop(34), kHeadingStyle.in(kWarm));
        ui.paragraph(current()->failure->message.translated(), box, kBodyStyle);
        return;
    }
    if (awaited()) {
        const std::string cancel = tr("ui.cancel");
        button(ui, box.cutRight(buttonWidth(ui, cancel), kGap).cutBottom(30), cancel, controls, Action::Back);
    }
    drawMakingProgress(ui, box, making_.busy() ? making_.progress().share() : 0,
                       tr(awaited() ? "music.awaited" : "music.making"));
}

void SongDrafts::load(JobQueue& queue, const SharedSet& set, const MapInfo& map,
                      const std::function<void(const Result<SharedMap>&)>& then) {
    queue.replace([set, &map](Job&) { return set->load(map); },
                  [this, then](const Result<SharedMap>& loaded) {
                      if (!loaded && loaded.error().notFound) sources_.rescan();
                      then(loaded);
                  });
}

void SongDrafts::await(std::function<void()> then) {
    if (!song_) return;
    then_ = std::move(then);
    if (!set() && !making_.busy()) start(firstRecipes(coach_));
}

void SongDrafts::resume() {
    if (then_ && set()) std::exchange(then_, nullptr)();
}

void SongDrafts::keep(const SharedSet& set, const std::optional<ChosenNames>& names) {
    const Made* made = made_.peek(set->lender);
    if (!made || made->set != set) return;
    const auto store = [data = environment_.data, draft = made->draft, names](Warnings& warnings) -> Status {
        const Result<AddedSong> added = keepDraft(data, *draft);
        if (!added) return named(draft->title, added.error());
        std::ranges::copy(named(draft->title, added->made->warnings), std::back_inserter(warnings));
        return names ? renameSet(data, folderText(added->folder), *names) : Status();
    };
    saver_.save("maps " + mapKeyText(set->maps.front().key), store,
                [&sources = sources_] { sources.rescan(); });
}

void SongDrafts::rename(const SongSet& set, const ChosenNames& names) {
    saver_.save(
        "names " + set.folder,
        [data = environment_.data, folder = set.folder, names](Warnings&) {
            return renameSet(data, folder, names);
        },
        [&sources = sources_] { sources.rescan(); });
}

}  // namespace koolkey
