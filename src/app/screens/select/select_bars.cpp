#include "app/screens/select/select_bars.h"

#include "ui/widgets.h"

namespace koolkey {

void drawSearchBar(Ui& ui, const Box& frame, TextField& field, std::string_view placeholder,
                   const SearchBarEvents& events) {
    const bool empty = field.text().empty();
    ui.panel(frame, kRaised, frame.height / 2);
    if (!empty) ui.outline(frame, kAccent, frame.height / 2);
    Box box = frame.inset(14, 0);
    const Box lens = box.cutLeft(16, 10);
    ui.outline({lens.x, lens.centerY() - 8, 13, 13}, kMuted, 6.5, 1.8);
    ui.line({lens.x + 11, lens.centerY() + 3}, {lens.x + 15, lens.centerY() + 7}, 2, kMuted);
    if (!empty) {
        const Box cross = box.cutRight(22, 4);
        ui.text("×", cross, Style{22, ui.clickable(cross, events.cleared) ? kText : kMuted}.centered());
    }
    field.draw(ui, box, placeholder, events.clicked);
    ui.withMenu(events.menuAskedFor);
}

void drawMenuButton(Ui& ui, const Box& frame, const Controls& controls, Action action,
                    std::string_view chosen, bool lit) {
    const bool hovered = ui.clickable(frame, [&controls, action] { controls.press(action); });
    ui.slab(frame, lit ? kWarm : (hovered ? kLine : kPanel.faded(0.9)));
    Box box = frame.inset(12, 0);
    const PointF at{box.cutRight(10, 4).centerX(), box.centerY()};
    ui.polygon({{at.x - 4, at.y - 2}, {at.x + 4, at.y - 2}, {at.x, at.y + 3}}, lit ? kBackground : kMuted);
    ui.text(chosen, box, shrunkToFit(ui, chosen, box.width, kNoteStyle.in(lit ? kBackground : kText), 0.7));
}

void drawLibraryLine(Ui& ui, const Box& frame, const Controls& controls, const std::string& count,
                     ScanProgress progress, const std::function<void()>& explain) {
    Box box = frame;
    const std::string add = tr("action.add_songs");
    button(ui, box.cutRight(buttonWidth(ui, add), kGap), add, controls, Action::AddSongs);
    if (progress.scanning)
        progressBar(ui, box.cutRight(60, 8).centered(60, 6),
                    progress.foldersDone / std::max<double>(progress.foldersFound, 1));
    const std::string drop = tr("select.drop_hint");
    if (ui.textWidth(count, kNoteStyle) + kGap + ui.textWidth(drop, kCaptionStyle) <= box.width)
        ui.text(drop, box, kCaptionStyle.atRight());
    ui.text(count, box, kNoteStyle.in(ui.clickable(box, explain) ? kText : kMuted));
}

}  // namespace koolkey
