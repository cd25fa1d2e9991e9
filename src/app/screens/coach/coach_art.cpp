#include "app/screens/coach/coach_art.h"

#include <cmath>

#include "app/widgets/pattern_art.h"
#include "coach/ladder.h"

namespace koolkey {

Color colorOfRank(std::size_t rank) {
    constexpr std::array kRamp{kEarly, kAccent, Color::rgb(0xB6F05A), kWarm, kPink, Color::rgb(0xC792FF)};
    const double place = static_cast<double>(rank * (kRamp.size() - 1)) / (kRanks.size() - 0.999);
    const auto below = static_cast<std::size_t>(place);
    return kRamp[below].mixed(kRamp[below + 1], place - static_cast<double>(below));
}

void drawRankSlab(Ui& ui, const Box& box, std::size_t rank, bool passed) {
    ui.slab(box, passed ? colorOfRank(rank) : kRaised.faded(0.9));
    drawFitted(ui, tr(kRanks[rank].name), box.inset(0.3 * box.height, 0),
               {0.5 * box.height, passed ? kBackground : colorOfRank(rank), Weight::Display, Align::Center});
}

std::string expectedAccuracyText(const Coach& coach, const MapInfo& map, Rate rate) {
    // Lower figures are mostly guesswork, since few plays are made there.
    constexpr int kLeastForetold = 60;
    const std::optional<double> accuracy = coach.expectedAccuracy(map, rate);
    if (!accuracy) return "";
    if (*accuracy < kLeastForetold) return tr("forecast.under", kLeastForetold);
    return tr("forecast.about", std::min(std::lround(*accuracy), 99L));
}

void drawRulesNote(Ui& ui, Box& body, const Settings& settings) {
    if (settings.accuracyRules == AccuracyRules::Koolkey) return;
    ui.text(tr("rules.own_accuracy"), body.cutBottom(16, 2), kCaptionStyle.atRight());
}

Popup::Content leaveCoursePopup(std::function<void()> leave) {
    return {.title = tr("course.leave_question"),
            .items = {{tr("course.stay"), nullptr}, {tr("course.leave"), std::move(leave)}},
            .note = tr("course.leave_note")};
}

void drawCover(Ui& ui, const Box& box, Thumbnails& thumbnails, const SharedSet& set) {
    const Rect area = ui.pixels(box);
    const Image* image = thumbnails.of(set, area.size());
    if (image && image->width() > 0) {
        ui.canvas().blend(*image, area.x, area.y);
    } else {
        ui.panel(box, kRaised);
    }
}

Box drawCourseMap(Ui& ui, const Box& frame, Thumbnails& thumbnails, const Preferences& preferences,
                  const SongList::Place& place, Rate rate) {
    const MapInfo& map = *place.map;
    ui.panel(frame);
    Box box = frame.inset(8);
    drawCover(ui, box.cutTop(box.height - 182, 6), thumbnails, place.set);
    box = box.inset(2, 0);
    drawFitted(ui, preferences.inChosenScript(place.set->title, place.set->titleUnicode), box.cutTop(22),
               kStrongStyle);
    ui.text(map.version, box.cutTop(18, 6), {13, kMuted});
    Box line = box.cutTop(44, 4);
    drawPatternPicture(ui, line.cutLeft(40, 8), map.pattern);
    drawFitted(ui, patternTitle(map.pattern).translated(), line.cutTop(20),
               kStrongStyle.in(patternColor(map.pattern)));
    if (rate != Rate{}) line.cutRight(ui.text(rateLabel(rate), line, kNoteStyle.in(kWarm).atRight()));
    ui.text(ratingText(map.rating(rate)), line, kFigureStyle);
    const Box foot = box.cutBottom(30);
    ui.paragraph(patternMeaning(map.pattern), box, {12, kMuted});
    return foot;
}

}  // namespace koolkey
