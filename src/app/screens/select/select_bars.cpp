#include "app/screens/select/select_bars.h"

#include "ui/widgets.h"

namespace koolkey {

void drawSearchBar(Ui& ui, const Box& frame, TextField& field, bool editing, const SearchBarEvents& events) {
    const bool empty = field.text().empty();
    ui.panel(frame, kRaised, frame.height / 2);
    if (!empty) ui.outline(frame, editing ? kAccent : kAccent.faded(0.5), frame.height / 2);
    Box box = frame.inset(14, 0);
    const Box lens = box.cutLeft(16, 10);
    ui.outline({lens.x, lens.centerY() - 8, 13, 13}, kMuted, 6.5, 1.8);
    ui.line({lens.x + 11, lens.centerY() + 3}, {lens.x + 15, lens.centerY() + 7}, 2, kMuted);
    if (!empty) {
        const Box cross = box.cutRight(22, 4);
        ui.text("×", cross, Style{22, ui.clickable(cross, events.cleared) ? kText : kMuted}.centered());
    }
    field.draw(ui, box, "Type to search, or filter: stars>3 length<120", events.clicked);
    ui.withMenu(events.menuAskedFor);
}

void drawMenuButton(Ui& ui, const Box& frame, const Controls& controls, Action action,
                    std::string_view chosen, bool lit) {
    const bool hovered = ui.clickable(frame, [&controls, action] { controls.press(action); });
    ui.panel(frame, hovered ? kRaised : kPanel.faded(0.92), 8);
    if (lit) ui.outline(frame, kAccent.faded(0.7), 8);
    Box box = frame.inset(6, 0);
    box.cutLeft(keyCap(ui, box, controls.keyOf(action), hovered), 7);
    const PointF at{box.cutRight(14, 2).centerX(), box.centerY()};
    ui.polygon({{at.x - 4, at.y - 2}, {at.x + 4, at.y - 2}, {at.x, at.y + 3}}, kMuted);
    ui.text(chosen, box, kNoteStyle.in(lit ? kAccent : kText));
}

void drawCalibrationOffer(Ui& ui, const Box& frame, const Controls& controls) {
    ui.panel(frame, kPanel);
    ui.outline(frame, kWarm);
    Box box = frame.inset(16, 0);
    const Hint calibrate{Action::Calibrate, "Calibrate"};
    hint(ui, box.cutRight(hintWidth(ui, controls, calibrate), 8), controls, calibrate);
    const std::string_view text = "New here? Ten seconds of tapping sets your timing.";
    ui.paragraph(text, box.centered(box.width, ui.paragraphHeight(text, box.width, kNoteStyle)),
                 kNoteStyle.in(kWarm));
}

void drawLibraryLine(Ui& ui, const Box& frame, const Controls& controls, const std::string& count,
                     ScanProgress progress, const std::function<void()>& explain) {
    ui.panel(frame, kPanel.faded(0.88), 8);
    Box box = frame.inset(14, 0);
    const Hint add{Action::AddSongs, "Add songs"};
    hint(ui, box.cutRight(hintWidth(ui, controls, add), kGap), controls, add);
    if (progress.scanning) {
        progressBar(ui, box.cutRight(60, 8).centered(60, 6),
                    progress.foldersDone / std::max<double>(progress.foldersFound, 1));
        box.cutRight(ui.text("Scanning", box, kCaptionStyle.in(kAccent).atRight()), 8);
    }
    constexpr std::string_view kDropHint = "Drop any song to play it";
    if (ui.textWidth(count, kCaptionStyle) + 2 * kGap + ui.textWidth(kDropHint, kCaptionStyle) <= box.width)
        box.cutRight(ui.text(kDropHint, box, kCaptionStyle.in(kAccent).atRight()), kGap);
    ui.text(count, box, kCaptionStyle.in(ui.clickable(box, explain) ? kText : kMuted));
}

}  // namespace koolkey
