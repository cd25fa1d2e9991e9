#include "app/router.h"
#include "audio/metronome.h"
#include "base/message.h"
#include "base/text.h"
#include "play/calibration.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Nothing on it moves with the beat: the taps must follow the ear.
class CalibrationScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void enter() override {
        constexpr int kBeats = 6000;  // An hour.
        shell_.sound.load(metronomeSchedule(Calibration::kBeatMs, kBeats));
        startClicking();
        controls_.onLanes([this](int lane, const KeyEdge& edge) {
            keysDown_[lane] = edge.down;
            if (edge.down) calibration_.tap(shell_.sound.songTimeAt(edge.sampledAt));
        });
        controls_.on(Action::Confirm, [this] { apply(); });
        controls_.on(Action::Retry, [this] { calibration_ = {}; });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void onMinimised(bool minimised) override { minimised ? shell_.sound.pause() : startClicking(); }

    InputMode inputMode() const override { return InputMode::Tapping; }
    std::string title() const override { return tr("calibration.title"); }

private:
    void startClicking() { shell_.sound.play(-Calibration::kBeatMs); }

    void apply() {
        const std::optional<Millis> offset = calibration_.offset();
        if (!offset) return;
        const std::string device = shell_.sound.deviceStatus().name;
        shell_.preferences.setAudioOffset(device, *offset);
        shell_.notices.tell(tr("calibration.applied", device, formatSigned(*offset, 0)));
        shell_.screens.pop();
    }

    double wallpaperDim() const override { return 0.78; }

    void drawMenu(Ui& ui) override {
        const std::optional<Millis> offset = calibration_.offset();
        const std::string figure = formatSigned(offset.value_or(0), 0);
        std::vector<Hint> hints{{Action::Retry, tr("calibration.again")}, {Action::Back, tr("ui.cancel")}};
        if (offset) hints.insert(hints.begin(), {Action::Confirm, tr("calibration.use", figure)});
        Box screen = hintBar(ui, controls_, hints);
        const DeviceStatus device = shell_.sound.deviceStatus();
        const std::string current = formatSigned(shell_.preferences.audioOffset(device.name), 0);
        const Box bar = titleBar(ui, screen, title());
        if (!device.name.empty())
            ui.text(tr("calibration.current", device.name, current), bar, kBodyStyle.in(kMuted).atRight());

        Box box = screen.centered(900, 510);
        const std::string heading = tr("calibration.heading");
        drawFitted(ui, heading, box.cutTop(60), Style{44, kText, Weight::Display}.centered());
        ui.text(device.problem.empty() ? tr("calibration.line") : device.problem.translated(),
                box.cutTop(30, 26), Style{18, device.problem.empty() ? kMuted : kWarm}.centered());
        const Box keys = box.cutTop(76, 30).centered(360, 76);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            laneKeyTile(ui, keys.column(lane, kLaneCount, 14), controls_.keyOf(laneAction(lane)),
                        keysDown_[lane]);
        }
        drawTaps(ui, box.cutTop(170, 40), offset);
        const Box place = box.cutTop(68).centered(420, 68);
        if (offset)
            return button(ui, place, tr("calibration.use", figure), controls_, Action::Confirm,
                          ButtonKind::Primary);
        ui.text(tr("calibration.taps_left", Calibration::kTapsNeeded - calibration_.errors().size()), place,
                kBannerStyle.in(kMuted).centered());
    }

    void drawTaps(Ui& ui, Box box, std::optional<Millis> offset) const {
        const Box labels = box.cutBottom(18, 4);
        const auto xOf = [&](double ms) {
            return box.across((ms - Calibration::kEarliestMs) / Calibration::kBeatMs);
        };
        ui.panel(box, kBackground.faded(0.7), 6);
        ui.text(tr("calibration.early"), box.inset(12, 8).cutTop(20), kNoteStyle.in(kEarly));
        ui.text(tr("calibration.late"), box.inset(12, 8).cutTop(20), kNoteStyle.in(kLate).atRight());
        for (int ms = -100; ms <= 400; ms += 100) {
            ui.fill({xOf(ms), box.y, 1, box.height}, ms == 0 ? kMuted : kLine);
            ui.text(formatSigned(ms, 0), {xOf(ms) - 30, labels.y, 60, labels.height},
                    kCaptionStyle.centered());
        }
        if (offset) ui.fill({xOf(*offset) - 1, box.y, 2, box.height}, kAccent);
        const Box plot = box.inset(0, 10);
        double y = plot.y;
        for (const double error : calibration_.errors()) {
            ui.dot({xOf(error), y}, 4, error < 0 ? kEarly : kLate);
            y += plot.height / (Calibration::kTapsKept - 1);
        }
    }

    Calibration calibration_;
    PerLane<bool> keysDown_{};
};

}  // namespace

std::unique_ptr<Screen> Router::calibration() {
    return std::make_unique<CalibrationScreen>(shell_);
}

}  // namespace koolkey
