#include "app/stage/pause_menu.h"

#include "app/screens/settings_rows.h"
#include "ui/widgets.h"

namespace koolkey {

void PauseMenu::open(Controls& controls, const Choices& choices) {
    Settings& settings = shell_.preferences.settings();
    offersRetry_ = choices.retry != nullptr;
    buttons_ = {buttonRow(tr("pause.resume"), tr("pause.resume_help"), choices.resume)};
    if (offersRetry_)
        buttons_.push_back(buttonRow(tr("action.retry"), tr("pause.retry_help"), choices.retry));
    buttons_.push_back(buttonRow(tr("pause.quit"), tr("pause.quit_help"), choices.quit));
    std::vector<Row> rows = buttons_;
    rows.insert(rows.end(),
                {volumeRow(settings), scrollSpeedRow(settings.scrollSpeed),
                 offsetRow(
                     tr("pause.song_offset"), tr("pause.song_offset_help"),
                     [this] { return stage_.songOffset(); }, [this](int ms) { stage_.chooseSetOffset(ms); }),
                 audioOffsetRow(shell_)});
    if (choices.openSettings)
        rows.push_back(buttonRow(tr("pause.settings"), tr("pause.settings_help"), choices.openSettings));
    form_.setRows(std::move(rows));
    form_.select(0);
    form_.bind(controls);
    controls.on(Action::Back, choices.resume);
    controls.on(Action::AutoOffset, [this] { stage_.forgetSetOffset(); });
}

void PauseMenu::draw(Ui& ui, Controls& controls) {
    ui.fill(ui.screen(), kBackground.faded(0.45));
    Box band = ui.screen().centered(ui.screen().width, 400 + kHintBarHeight);
    band.y -= 20;
    ui.fill(band, kBackground.faded(0.95));
    ui.horizontalGradient({band.x, band.y, band.width, 3}, kAccent, kPink);
    ui.horizontalGradient(band.cutBottom(3), kPink, kAccent);
    std::vector<Hint> hints{{Action::Back, tr("pause.resume")},
                            {Action::Up, tr("ui.select"), Action::Down},
                            {Action::Left, tr("ui.change"), Action::Right}};
    if (offersRetry_) hints.insert(hints.begin() + 1, {Action::Retry, tr("action.retry")});
    hintBarIn(ui, band.cutBottom(kHintBarHeight), controls, hints);

    Box inside = band.centered(940, band.height - 48);
    Box heading = inside.cutTop(60, 12);
    Box left = inside.cutLeft(280, 60);
    const std::string paused = tr("pause.heading");
    ui.text(paused, heading.cutLeft(320, 36), shrunkToFit(ui, paused, 320, {56, kText, Weight::Display}));
    drawFitted(ui, stage_.title(), heading, kHeadingStyle, 0.75);

    const int count = static_cast<int>(buttons_.size());
    left.cutTop(6);
    for (int index = 0; index < count; ++index) {
        button(ui, left.cutTop(54, 14), buttons_[index].label, buttons_[index].activate,
               index == form_.selectedIndex() ? ButtonKind::Primary : ButtonKind::Plain);
    }
    form_.draw(ui, inside.cutTop(form_.height() - count * Form::kRowHeight, 6), count);
    inside = inside.inset(16, 0);
    Box syncLine = inside.cutBottom(30);
    form_.drawHelp(ui, form_.selectedIndex() < count ? left : inside);

    const MapSync sync = stage_.sync();
    if (sync.reason == MapSync::Reason::OwnOffset) {
        const std::string label = tr("pause.auto_offset");
        button(ui, syncLine.cutRight(buttonWidth(ui, label), kGap), label, controls, Action::AutoOffset);
    }
    const std::string text = tr("pause.sync", sync.text());
    drawFitted(ui, text, syncLine, kNoteStyle, 0.75);
}

}  // namespace koolkey
