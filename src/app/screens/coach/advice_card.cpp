#include "app/screens/coach/advice_card.h"

#include "app/screens/coach/skill_cards.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"

namespace koolkey {

void AdviceCard::renew(bool keepChoice) {
    const MapKey before = keepChoice && !empty() ? advice_.suggestions[chosen_].place.map->key : MapKey{};
    advice_ = loader_.coach.advice();
    const auto kept = std::ranges::find(advice_.suggestions, before,
                                        [](const Suggestion& each) { return each.place.map->key; });
    choose(kept == advice_.suggestions.end() ? advice_.next
                                             : static_cast<std::size_t>(kept - advice_.suggestions.begin()));
}

void AdviceCard::choose(std::size_t index) {
    chosen_ = index;
    const SongList::Place place = empty() ? SongList::Place() : advice_.suggestions[index].place;
    song_.select(place.set, place.map);
}

void AdviceCard::move(int steps) {
    const int last = static_cast<int>(advice_.suggestions.size()) - 1;
    if (!empty()) choose(std::clamp(static_cast<int>(chosen_) + steps, 0, last));
}

void AdviceCard::playChosen() {
    if (empty()) return;
    loader_.load(advice_.suggestions[chosen_], [this](std::unique_ptr<Screen> screen) {
        screen ? shell_.screens.push(std::move(screen)) : renew(false);
    });
}

void AdviceCard::draw(Ui& ui, const Box& frame) {
    constexpr double kTallestAdviceRow = 84;
    Box box = card(ui, frame, "PLAY NEXT").inset(-8, 0);
    if (empty()) ui.text("There is no other song to suggest.", box, kNoteStyle.centered());
    const double height =
        std::min((box.height + 4) / std::max<double>(static_cast<double>(advice_.suggestions.size()), 1),
                 kTallestAdviceRow);
    for (std::size_t index = 0; index < advice_.suggestions.size(); ++index) {
        const Box row = box.cutTop(height).inset(0, 1);
        const bool chosen = index == chosen_;
        const bool hovered =
            ui.clickable(row, [this, index] { index == chosen_ ? playChosen() : choose(index); });
        if (hovered || chosen) ui.panel(row, chosen ? kRaised.mixed(kAccent, 0.12) : kRaised.faded(0.5), 8);
        if (chosen) ui.outline(row, kAccent, 8);
        drawRow(ui, row.centered(row.width - 16, 56), advice_.suggestions[index], chosen);
    }
}

void AdviceCard::drawRow(Ui& ui, Box row, const Suggestion& suggestion, bool chosen) {
    constexpr std::array kPurposeColors{kEarly, kWarm, kWarm, kAccent, Color::rgb(0xFF8FB1)};
    const SongSet& set = *suggestion.place.set;
    const MapInfo& map = *suggestion.place.map;
    const Box cover = row.cutLeft(76, kGap);
    const Rect area = ui.pixels(cover);
    if (const Image* image = thumbnails_.of(suggestion.place.set, area.size()); image && image->width() > 0) {
        ui.canvas().blend(*image, area.x, area.y);
    } else {
        ui.panel(cover, kBackground.faded(0.6), 7);
        drawPatternPicture(ui, cover.centered(44, 44), suggestion.pattern);
    }
    const PointF arrow{row.cutRight(16, 8).x, row.centerY()};
    if (chosen)
        ui.polygon({{arrow.x, arrow.y - 8}, {arrow.x + 13, arrow.y}, {arrow.x, arrow.y + 8}}, kAccent);
    Box figures = row.cutRight(66, 8).centered(66, 40);
    ui.text(rateLabel(suggestion.rate), figures.cutTop(23), Style{18, kText, Weight::Bold}.atRight());
    ui.text("rating " + ratingText(map.rating(suggestion.rate)), figures, Style{12, kMuted}.atRight());

    Box upper = row.cutTop(20);
    const Color color = kPurposeColors[static_cast<std::size_t>(suggestion.purpose)];
    upper.cutLeft(drawTag(ui, upper, purposeLabel(suggestion.purpose), color), 8);
    ui.text(shell_.preferences.inChosenScript(set.title, set.titleUnicode), upper, kStrongStyle);
    ui.text(subtitleOf(map.version, {}, shell_.preferences.inChosenScript(set.artist, set.artistUnicode)),
            row.cutTop(18), {12, kMuted});
    ui.text(suggestion.reason, row, {13, kText.mixed(color, 0.5)});
}

}  // namespace koolkey
