#include "app/screens/coach/suggestion_list.h"

#include <utility>
#include "app/screens/coach/coach_art.h"
#include "app/widgets/pattern_art.h"

namespace koolkey {

void SuggestionList::renew(bool keepChoice) {
    keepsChoice_ = keepChoice && (keepsChoice_ || !waiting());
    confirmDue_ = confirmDue_ && keepChoice;
    arrived_.reset();
    choosing_.replace([coach = loader_.coach.snapshot()](Job&) { return coach.suggestions(); },
                      [this](Suggestions found) { arrived_ = std::move(found); });
}

void SuggestionList::update() {
    if (arrived_) {
        const std::vector<Suggestion>& list = suggestions_.list;
        const MapKey before = keepsChoice_ && chosen_ < list.size() ? list[chosen_].place.map->key : MapKey{};
        suggestions_ = *std::exchange(arrived_, std::nullopt);
        const auto kept =
            std::ranges::find(list, before, [](const Suggestion& each) { return each.place.map->key; });
        choose(kept == list.end() ? suggestions_.next : static_cast<std::size_t>(kept - list.begin()));
        shell_.ui.forgetClickables();
        if (std::exchange(confirmDue_, false)) confirm();
    }
    song_.update();
}

void SuggestionList::choose(std::size_t index) {
    chosen_ = index;
    if (index < suggestions_.list.size())
        song_.select(suggestions_.list[index].place.set, suggestions_.list[index].place.map);
    noteOffer();
}

void SuggestionList::noteOffer() {
    std::set<MapKey> shown;
    for (std::size_t index = 0; index < suggestions_.list.size(); ++index) {
        if (showsAll_ || index == chosen_) shown.insert(suggestions_.list[index].place.map->key);
    }
    loader_.coach.noteOffered(std::move(shown));
}

void SuggestionList::showAll(bool all) {
    showsAll_ = all;
    choose(chosen_ < suggestions_.list.size() ? chosen_ : suggestions_.next);
}

void SuggestionList::move(int steps) {
    choose(static_cast<std::size_t>(
        std::clamp(static_cast<int>(chosen_) + steps, 0, static_cast<int>(suggestions_.list.size()))));
}

void SuggestionList::shuffle() {
    loader_.coach.shuffle();
    renew(false);
}

void SuggestionList::confirm() {
    confirmDue_ = waiting();
    if (confirmDue_) return;
    if (chosen_ >= suggestions_.list.size()) return shuffle();
    loader_.load(suggestions_.list[chosen_], [this](std::unique_ptr<Screen> screen) {
        screen ? shell_.screens.push(std::move(screen)) : renew(false);
    });
}

void SuggestionList::draw(Ui& ui, Box box) {
    const std::size_t count = suggestions_.list.size();
    if (count == 0) return drawFitted(ui, waiting() ? "" : tr("suggestion.none"), box, kBodyStyle.centered());
    if (!showsAll_) return drawRow(ui, box, chosen_);
    const double height = std::min((box.height - 50) / static_cast<double>(count) - 8, 104.0);
    for (std::size_t index = 0; index < count; ++index) drawRow(ui, box.cutTop(height, 8), index);
    const std::string other = tr("suggestion.other_maps");
    button(
        ui, box.cutTop(44).centered(buttonWidth(ui, other) + 40, 40), other, [this] { shuffle(); },
        chosen_ == count ? ButtonKind::Lit : ButtonKind::Plain);
}

void SuggestionList::drawRow(Ui& ui, const Box& frame, std::size_t index) {
    constexpr std::array kColors{kEarly, kEarly, kWarm, kWarm, kAccent, kPink};
    constexpr std::array kLabels{"purpose.easier",  "purpose.warm_up", "purpose.work_on",
                                 "purpose.work_on", "purpose.explore", "purpose.push"};
    const Suggestion& suggestion = suggestions_.list[index];
    const auto purpose = static_cast<std::size_t>(suggestion.purpose);
    const SongSet& set = *suggestion.place.set;
    const MapInfo& map = *suggestion.place.map;
    const bool chosen = index == chosen_;
    const bool hovered = ui.clickable(frame, [this, index] { index == chosen_ ? confirm() : choose(index); });
    ui.panel(frame, chosen || hovered ? kRaised.faded(0.92) : kBackground.faded(0.78));
    if (chosen && showsAll_) ui.outline(frame, kAccent);

    Box row = frame.inset(6);
    drawCover(ui, row.cutLeft(1.6 * row.height, 14), thumbnails_, suggestion.place.set);
    row = row.centered(row.width, 66);
    const Box play = row.cutRight(170, 16).inset(8, 10);
    if (chosen) button(ui, play, tr("ui.play"), [this] { confirm(); }, ButtonKind::Primary);
    Box figures = row.cutRight(190, kGap);
    drawPatternPicture(ui, figures.cutLeft(50, 10).centered(50, 56), suggestion.pattern);
    drawFitted(ui, expectedAccuracyText(loader_.coach, map, suggestion.rate), figures.cutBottom(22, 2),
               {13, kMuted});
    figures.cutLeft(ui.text(ratingText(suggestion.rating()), figures, {30, kText, Weight::Display}), 10);
    if (suggestion.rate != Rate{}) ui.text(rateLabel(suggestion.rate), figures, kStrongStyle.in(kWarm));

    Box upper = row.cutTop(26);
    upper.cutLeft(tag(ui, upper, tr(kLabels[purpose]), kColors[purpose]), 10);
    ui.text(shell_.preferences.inChosenScript(set.title, set.titleUnicode), upper, {19, kText, Weight::Bold});
    ui.text(subtitleOf(map.version, {}, shell_.preferences.inChosenScript(set.artist, set.artistUnicode)),
            row.cutTop(19), {13, kMuted});
    drawFitted(ui, suggestion.reason.translated(), row, {15, kText.mixed(kColors[purpose], 0.6)});
}

}  // namespace koolkey
