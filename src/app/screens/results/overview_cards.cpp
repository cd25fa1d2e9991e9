#include "app/screens/results/part_rows.h"
#include "app/screens/results/result_cards.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

void drawPlayHeading(Ui& ui, const Box& frame, const Preferences& preferences, const Outcome& outcome) {
    const ChartInfo& info = outcome.map->chart.info;
    ui.panel(frame);
    Box box = frame.inset(16, 9);
    ui.text(preferences.inChosenScript(info.title, info.titleUnicode), box.cutTop(34),
            {25, kText, Weight::Bold});
    // What was played comes first, so a long artist cannot push it out.
    const auto chip = [&](const std::string& text, Color color) {
        if (text.empty()) return;
        const Style style{14, color, Weight::Semibold, Align::Center};
        const Box place = box.cutLeft(std::min(ui.textWidth(text, style) + 20, box.width * 0.6), 8);
        ui.panel(place, color.faded(0.16), place.height / 2);
        ui.text(text, place.inset(8, 0), style);
    };
    chip(info.version, kAccent);
    chip(modsLabel(outcome.performance.mods()), kWarm);
    chip(outcome.osu ? "from osu!" : "", kOsuPink);
    ui.text(preferences.inChosenScript(info.artist, info.artistUnicode) +
                (info.creator.empty() ? "" : "  ·  mapped by " + info.creator),
            box, kNoteStyle);
}

void drawFinding(Ui& ui, const Box& frame, const Controls& controls, const Finding& finding) {
    ui.panel(frame);
    Box box = frame.inset(16, 12);
    const PlayPart& part = finding.part;
    ui.outline(frame, kWarm.faded(0.7));
    const Box picture = box.cutLeft(60, 16);
    part.pattern ? drawPatternPicture(ui, picture, *part.pattern) : drawHandPicture(ui, picture, *part.hand);
    ui.text("WHAT COST YOU MOST", box.cutTop(16), kCaptionStyle.in(kWarm));
    ui.text(findingSentence(finding), box.cutTop(30), {19, kText, Weight::Bold});
    Box button = box.cutRight(112, 8).centered(112, 34);
    const bool hovered = ui.clickable(button, [&controls] { controls.press(Action::Drill); });
    ui.panel(button, hovered ? kWarm.mixed(kText, 0.4) : kWarm, 8);
    button = button.inset(8, 0);
    button.cutLeft(keyCap(ui, button, controls.keyOf(Action::Drill)));
    ui.text("Drill it", button, {16, kBackground, Weight::Bold, Align::Center});
    const std::string figures = accuracyText(finding.inside.score.accuracy()) + " against " +
                                accuracyText(finding.rest.score.accuracy()) +
                                (part.pattern ? " elsewhere" : " with the other hand") + ", which cost you " +
                                formatFixed(finding.cost, 2) + "%.";
    ui.text(figures, box.cutTop(20), kNoteStyle.in(kText));
    if (part.pattern) {
        ui.text(std::string(patternLabel(*part.pattern)) + ": " + std::string(patternMeaning(*part.pattern)) +
                    '.',
                box, kNoteStyle);
    }
}

}  // namespace koolkey
