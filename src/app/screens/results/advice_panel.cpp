#include "app/screens/results/advice_panel.h"

#include "app/screens/results/part_rows.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

void drawAdvice(Ui& ui, const Box& frame, const Controls& controls, const Finding& finding) {
    ui.panel(frame);
    ui.fill({frame.x, frame.y, 5, frame.height}, kWarm);
    Box box = frame.inset(20, 14);
    const PlayPart& part = finding.part;
    const Box picture = box.cutLeft(60, 16).centered(60, 68);
    part.pattern ? drawPatternPicture(ui, picture, *part.pattern) : drawHandPicture(ui, picture, *part.hand);
    button(ui, box.cutRight(150, kGap).centered(150, 42), tr("advice_panel.drill"), controls, Action::Advice,
           ButtonKind::Lit);
    ui.text(findingSentence(finding), box.cutTop(34), kHeadingStyle);
    if (part.pattern) ui.text(patternMeaning(*part.pattern), box.cutBottom(20), kNoteStyle);
    ui.paragraph(tr("advice_panel.figures", accuracyText(finding.inside.score.accuracy()),
                    accuracyText(finding.rest.score.accuracy()), formatFixed(finding.cost, 2)),
                 box, kNoteStyle.in(kText));
}

}  // namespace koolkey
