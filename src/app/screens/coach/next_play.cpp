#include "app/screens/coach/next_play.h"

#include "app/router.h"
#include "app/screens/coach/coach_button.h"
#include "base/text.h"

namespace koolkey {

void SuggestionLoader::load(const Suggestion& suggestion,
                            const std::function<void(std::unique_ptr<Screen>)>& then) const {
    // It is noted first, so that a map which cannot be loaded is not offered again.
    coach.noteBegun(suggestion.place.map->key);
    library.load(queue, suggestion.place.map->key,
                 [this, rate = suggestion.rate, then](const Result<SharedMap>& map) {
                     if (!map) {
                         shell.notices.warn(map.error().message);
                         return then(nullptr);
                     }
                     Mods mods = shell.preferences.mods();
                     mods.rate = rate;
                     // Either would make it other patterns than it was chosen for.
                     mods.noHolds = mods.random = false;
                     selection.reveal((*map)->key);
                     then(shell.router.playOrAutoplay(*map, mods));
                 });
}

bool NextUp::update() {
    if (report_ == loader_.coach.report()) return false;
    renew();
    return true;
}

void NextUp::renew() {
    report_ = loader_.coach.report();
    Advice advice = loader_.coach.advice();
    next_.reset();
    if (advice.suggestions.empty()) return;
    next_ = std::move(advice.suggestions[advice.next]);
    // It is played without ever being selected, which is when other maps are measured.
    const SongList::Place place = next_->place;
    syncer_.measure({{place.map->key, [place] { return place.set->load(*place.map); }}});
}

void NextUp::play() {
    update();
    if (!next_)
        return loader_.shell.notices.tell(report_ ? "There is no other song to suggest."
                                                  : "Your plays are still being read.");
    loader_.load(*next_, [this](std::unique_ptr<Screen> screen) {
        screen ? loader_.shell.screens.replace(std::move(screen)) : renew();
    });
}

void NextUp::draw(Ui& ui, Box bar, const Controls& controls) const {
    if (!next_) return;
    const SongSet& set = *next_->place.set;
    auto [name, lower] = drawCoachButton(ui, bar.cutRight(std::min(bar.width, 440.0)), controls,
                                         Action::NextSuggestion, kAccent, next_->pattern);
    name.cutRight(ui.text(rateLabel(next_->rate), name, kNoteStyle.atRight()), 8);
    ui.text("Next: " + loader_.shell.preferences.inChosenScript(set.title, set.titleUnicode), name,
            kStrongStyle);
    ui.text(next_->reason, lower, {12, kAccent});
}

}  // namespace koolkey
