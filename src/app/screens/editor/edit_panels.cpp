#include "app/screens/editor/edit_panels.h"

#include "app/screens/editor/edit_field.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "play/mods.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kToolHeight = 34;
constexpr double kToolGap = 6;

struct EditTool {
    std::string label;
    Action action;
    bool enabled = true;
    bool lit = false;
};

void drawToolRow(Ui& ui, Box& box, const Controls& controls, std::initializer_list<EditTool> tools) {
    const Box row = box.cutTop(kToolHeight, kToolGap);
    for (int index = 0; const EditTool& tool : tools) {
        const Box place = row.column(index++, static_cast<int>(tools.size()), 2);
        tool.enabled ? button(ui, place, tool.label, controls, tool.action,
                              tool.lit ? ButtonKind::Lit : ButtonKind::Plain)
                     : button(ui, place, tool.label, nullptr);
    }
}

void drawToolStepper(Ui& ui, Box& box, const Controls& controls, const Hint& steps, const std::string& value,
                     Color color) {
    Box row = box.cutTop(kToolHeight, kToolGap);
    button(ui, row.cutRight(40), "+", controls, *steps.second);
    ui.text(value, row.cutRight(72), kFigureStyle.in(color).centered());
    button(ui, row.cutRight(40), "−", controls, steps.action);
    drawFitted(ui, steps.label, row, kStrongStyle.in(kMuted));
}

// Returns the room for so many rows of tools.
Box toolCard(Ui& ui, Box& column, const std::string& caption, double rows) {
    return card(ui, column.cutTop(42 + rows * (kToolHeight + kToolGap), kGap), caption);
}

}  // namespace

void EditPanels::drawTitle(Ui& ui, Box bar) const {
    bar = bar.inset(0, 12);
    const auto add = [&](const std::string& label, Action action, bool lit) {
        button(ui, bar.cutRight(std::max(buttonWidth(ui, label), 96.0), 4), label, controls, action,
               lit ? ButtonKind::Lit : ButtonKind::Plain);
    };
    if (!recording) add(tr("action.save"), Action::Save, keeper.unsaved());
    if (!recording) add(tr("editor.file"), Action::Options, false);
    bar.cutRight(kGap);
    const std::string name = desk.shell.preferences.nameOf(desk.session.text().info());
    ui.text(name, bar, kStrongStyle.in(kMuted));
}

void EditPanels::drawLeft(Ui& ui, Box box) const {
    const Review& review = desk.review();
    Box map = toolCard(ui, box, tr("editor.card.map"), 5.1);
    Box figure = map.cutTop(56, 4);
    figure.cutLeft(ui.text(ratingText(review.patterns.rating), figure, {48, kAccent, Weight::Display}), kGap);
    figure = figure.inset(0, 8);
    ui.text(tr("editor.rating"), figure.cutTop(20), kCaptionStyle);
    const std::string count = tr("editor.notes", formatGrouped(std::ssize(desk.session.notes())));
    drawFitted(ui, count, figure, kNoteStyle.in(kText));
    Box pattern = map.cutTop(54, 10);
    if (review.chart) {
        drawPatternPicture(ui, pattern.cutLeft(40, kGap).inset(0, 4), review.patterns.main);
        std::array<Pattern, kPatternCount> byShare = kPatterns;
        std::ranges::stable_sort(byShare, std::ranges::greater(), [&](Pattern each) {
            return each == review.patterns.main ? 2 : review.patterns.share[patternIndex(each)];
        });
        for (const Pattern each : std::span(byShare).first(3)) {
            const int percent = roundToInt(100 * review.patterns.share[patternIndex(each)]);
            if (percent == 0) continue;
            Box line = pattern.cutTop(18);
            ui.text(std::to_string(percent) + '%', line.cutRight(44), kNoteStyle.atRight());
            ui.text(patternLabel(each), line, {14, patternColor(each).mixed(kText, 0.3), Weight::Semibold});
        }
    } else {
        ui.paragraph(tr("editor.empty", controls.keyOf(Action::Fill)), pattern, {13, kMuted});
    }
    const std::size_t problems = review.problems.size();
    drawToolRow(ui, map, controls,
                {{problems > 0 ? tr("editor.problems.count", problems) : tr("editor.problems.zero"),
                  Action::Problems, problems > 0 && !recording}});
    if (problems > 0) ui.dot({map.x + 22, map.y - kToolGap - kToolHeight / 2}, 4, kDanger);
    drawToolRow(ui, map, controls,
                {{tr("editor.timing"), Action::Timing, !recording},
                 {tr("editor.details"), Action::SongDetails, !recording}});

    Box view = toolCard(ui, box, tr("editor.card.listen"), 5);
    drawToolRow(ui, view, controls,
                {{transport.playing() ? tr("editor.pause") : tr("ui.playback"), Action::PlayPause},
                 {tr("editor.record"), Action::Record, true, recording}});
    drawToolRow(ui, view, controls,
                {{tr("editor.ticks"), Action::NoteTicks, true, transport.ticks},
                 {tr("editor.metronome"), Action::Metronome, true, transport.metronome}});
    drawToolStepper(ui, view, controls, {Action::RateDown, tr("editor.rate"), Action::RateUp},
                    rateLabel(transport.rate), kText);
    drawToolStepper(ui, view, controls, {Action::Left, tr("editor.snap"), Action::Right},
                    "1/" + std::to_string(desk.session.snap()),
                    snapColor(desk.session.snap()).mixed(kText, 0.2));
    drawToolStepper(ui, view, controls, {Action::ScrollSlower, tr("editor.zoom"), Action::ScrollFaster},
                    std::to_string(roundToInt(500 * unitsPerMs)) + '%', kText);
}

void EditPanels::drawRight(Ui& ui, Box box) const {
    const EditSession& session = desk.session;
    const bool heard = desk.hearing() != nullptr;
    const bool any = !session.selected().empty();
    button(ui, box.cutBottom(68, kGap).inset(6, 9), tr("editor.test"), controls, Action::Confirm,
           ButtonKind::Primary);

    Box music = toolCard(
        ui, box, !heard && desk.listening() ? tr("editor.card.listening") : tr("editor.card.music"), 5);
    drawToolRow(
        ui, music, controls,
        {{session.span() ? tr("editor.fill.selection") : tr("editor.fill.bars"), Action::Fill, heard, true}});
    drawToolRow(ui, music, controls, {{tools.fillText(), Action::FillOptions, heard}});
    drawToolRow(ui, music, controls,
                {{tr("editor.easier"), Action::Easier, heard && any},
                 {tr("editor.harder"), Action::Harder, heard && any}});
    drawToolRow(ui, music, controls, {{tr("editor.to_sound"), Action::SnapToSound, heard && any}});
    drawToolRow(ui, music, controls, {{tr("editor.repeats"), Action::CopyToRepeats, heard && any}});

    Box edit = toolCard(ui, box,
                        any ? tr("editor.card.selected", formatGrouped(std::ssize(session.selected())))
                            : tr("editor.card.edit"),
                        4);
    drawToolRow(ui, edit, controls,
                {{tr("editor.undo"), Action::Undo, session.document().canUndo()},
                 {tr("editor.redo"), Action::Redo, session.document().canRedo()}});
    drawToolRow(
        ui, edit, controls,
        {{tr("editor.copy"), Action::Copy, any}, {tr("editor.paste"), Action::Paste, session.canPaste()}});
    drawToolRow(
        ui, edit, controls,
        {{tr("editor.mirror"), Action::MirrorNotes, any}, {tr("editor.delete"), Action::Remove, any}});
    drawToolRow(ui, edit, controls, {{tr("editor.select_all"), Action::SelectAll}});
}

void EditPanels::drawClock(Ui& ui, Box box) const {
    const BeatGrid& grid = desk.session.grid();
    const double time = desk.session.cursor();
    ui.fill(box, kPanel);
    box = box.inset(EditField::kMarginWidth, 0);
    // Setting a new text in every frame would cost more than all else.
    ui.text(transport.playing() ? formatMinutes(time) : editTimeText(time), box, kFigureStyle);
    ui.text(tr("editor.bpm", editNumberText(60'000 / grid.tempos()[grid.sectionAt(time)].beatMs)), box,
            kStrongStyle.in(kMuted).atRight());
}

std::vector<Hint> editHints(bool recording) {
    if (recording)
        return {{Action::Back, tr("editor.key.stop")}, {Action::RateDown, tr("editor.rate"), Action::RateUp}};
    return {{Action::Note1, tr("editor.key.note"), Action::Note4},
            {Action::Up, tr("editor.key.step"), Action::Down},
            {Action::PlayPause, tr("ui.playback")},
            {Action::Fill, tr("editor.key.fill")},
            {Action::Back, tr("ui.back")},
            {Action::Confirm, tr("editor.key.test")},
            {Action::Left, tr("editor.snap"), Action::Right},
            {Action::PageUp, tr("editor.key.bar"), Action::PageDown},
            {Action::First, tr("editor.key.ends"), Action::Last},
            {Action::ScrollSlower, tr("editor.zoom"), Action::ScrollFaster},
            {Action::RateDown, tr("editor.rate"), Action::RateUp},
            {Action::Record, tr("editor.record")},
            {Action::Metronome, tr("editor.metronome")},
            {Action::NoteTicks, tr("editor.ticks")},
            {Action::MarkUp, tr("editor.key.mark"), Action::MarkDown},
            {Action::MarkPageUp, tr("editor.key.mark_bar")},
            {Action::SelectAll, tr("editor.select_all")},
            {Action::MoveLater, tr("editor.key.move"), Action::MoveEarlier},
            {Action::WordLeft, tr("editor.key.move_lane"), Action::WordRight},
            {Action::MirrorNotes, tr("editor.mirror")},
            {Action::Remove, tr("editor.delete")},
            {Action::Cut, tr("editor.cut")},
            {Action::Copy, tr("editor.copy")},
            {Action::Paste, tr("editor.paste")},
            {Action::Undo, tr("editor.undo")},
            {Action::Redo, tr("editor.redo")},
            {Action::Save, tr("action.save")},
            {Action::Options, tr("editor.file")},
            {Action::FillOptions, tr("editor.fill.options")},
            {Action::Easier, tr("editor.easier")},
            {Action::Harder, tr("editor.harder")},
            {Action::SnapToSound, tr("editor.to_sound")},
            {Action::CopyToRepeats, tr("editor.repeats")},
            {Action::Problems, tr("editor.problems")},
            {Action::NextProblem, tr("editor.key.next_problem")},
            {Action::Timing, tr("editor.timing")},
            {Action::SongDetails, tr("editor.details")}};
}

}  // namespace koolkey
