#include "app/screens/coach/next_play.h"

#include <tuple>
#include <utility>

#include "app/router.h"
#include "app/widgets/pattern_art.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

std::optional<Suggestion> dueOf(const Suggestions& all) {
    return all.list.empty() ? std::nullopt : std::optional(all.list[all.next]);
}

// It belongs in a job, since the list may have only an estimate of the stars at that rate.
Difficulty difficultyOf(const Suggestion& suggestion, const Settings& settings) {
    const MapInfo& map = *suggestion.place.map;
    if (settings.showStars && !map.knowsStarsAt(suggestion.rate)) {
        if (const Result<SharedMap> loaded = suggestion.place.set->load(map))
            return Difficulty::of((*loaded)->chart, suggestion.rate, settings);
    }
    return Difficulty::of(map, suggestion.rate, settings);
}

}  // namespace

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

void NextUp::update() {
    if (isStale() && !loader_.queue.busy()) renew(false);
}

void NextUp::renew(bool thenPlay) {
    using Choice = std::pair<std::optional<Suggestion>, Difficulty>;
    const auto choose = [coach = loader_.coach.snapshot(), step = step_,
                         settings = loader_.shell.preferences.settings()](Job&) -> Result<Choice> {
        const std::optional<Suggestion> next =
            step ? coach.step(step->first, step->second) : dueOf(coach.suggestions());
        return Choice{next, next ? difficultyOf(*next, settings) : Difficulty{}};
    };
    loader_.queue.replace(
        choose, [this, report = loader_.coach.report(), thenPlay](const Result<Choice>& chosen) {
            report_ = report;
            std::tie(next_, difficulty_) = chosen ? *chosen : Choice{};
            if (next_) {
                const SongList::Place place = next_->place;
                loader_.coach.noteOffered({place.map->key});
                // It is played without ever being selected, which is when other maps are measured.
                syncer_.measure({{place.map->key, [place] { return place.set->load(*place.map); }}});
            }
            if (thenPlay) playChosen();
        });
}

void NextUp::play() {
    isStale() ? renew(true) : playChosen();
}

void NextUp::playChosen() {
    if (!next_) return loader_.shell.notices.tell(tr(report_ ? "suggestion.none" : "suggestion.waiting"));
    loader_.load(*next_, [this](std::unique_ptr<Screen> screen) {
        screen ? loader_.shell.screens.replace(std::move(screen)) : renew(false);
    });
}

void NextUp::draw(Ui& ui, Box line, const Controls& controls) const {
    if (!next_) return;
    constexpr Style kReasonStyle{13, kAccent};
    constexpr double kBesideText = 80;
    const std::string reason = next_->reason.translated();
    const double width = std::min(line.width, 460.0);
    // A long reason makes the slab taller.
    const double reasonHeight = std::min(ui.paragraphHeight(reason, width - kBesideText, kReasonStyle), 40.0);
    const Box frame = line.cutRight(width).centered(width, 31 + reasonHeight);
    const bool hovered = ui.clickable(frame, [&controls] { controls.press(Action::NextSuggestion); });
    ui.slab(frame, hovered ? kLine : kRaised.faded(0.9));
    Box box = frame.inset(18, 4);
    drawPatternPicture(ui, box.cutLeft(34, 10).centered(34, 36), next_->pattern);
    Box name = box.cutTop(22);
    const SongSet& set = *next_->place.set;
    drawDifficulty(ui, name.cutRight(difficulty_.inStars ? 62 : 48, 8), difficulty_);
    if (next_->rate != Rate{})
        name.cutRight(ui.text(rateLabel(next_->rate), name, kNoteStyle.in(kWarm).atRight()), 8);
    ui.text(tr("suggestion.next", loader_.shell.preferences.inChosenScript(set.title, set.titleUnicode)),
            name, kStrongStyle);
    ui.paragraph(reason, box, kReasonStyle);
}

}  // namespace koolkey
