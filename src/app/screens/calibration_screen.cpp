#include "app/router.h"
#include "audio/metronome.h"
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
    std::string title() const override { return "Calibration"; }

private:
    void startClicking() { shell_.sound.play(-Calibration::kBeatMs); }

    void apply() {
        const std::optional<Millis> offset = calibration_.offset();
        if (!offset) return;
        shell_.preferences.setAudioOffset(shell_.sound.deviceStatus().name, *offset);
        shell_.notices.tell("The audio offset is now " + formatSigned(*offset, 0) + " ms.");
        shell_.screens.pop();
    }

    void drawMenu(Ui& ui) override {
        const std::optional<Millis> offset = calibration_.offset();
        std::vector<Hint> hints{{Action::Retry, "Start again"}, {Action::Back, "Leave it as it is"}};
        if (offset) hints.insert(hints.begin(), {Action::Confirm, "Use " + formatSigned(*offset, 0) + " ms"});
        Box screen = hintBar(ui, controls_, hints);
        const DeviceStatus device = shell_.sound.deviceStatus();
        ui.text(
            device.name + "  ·  now " + formatSigned(shell_.preferences.audioOffset(device.name), 0) + " ms",
            titleBar(ui, screen, "Calibration"), kBodyStyle.in(kMuted).atRight());

        const Box frame = screen.centered(820, 500);
        ui.panel(frame);
        Box box = frame.inset(40, 28);
        ui.text("Tap along with the click", box.cutTop(44), kTitleStyle.centered());
        const bool silent = !device.problem.empty();
        ui.text(silent ? device.problem.translated()
                       : "Use any lane key, and go by ear. The offset is kept for this sound device.",
                box.cutTop(28, 22), kBodyStyle.in(silent ? kWarm : kMuted).centered());
        const Box keys = box.cutTop(72, 26).centered(340, 72);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            laneKeyTile(ui, keys.column(lane, kLaneCount, 14), controls_.keyOf(laneAction(lane)),
                        keysDown_[lane]);
        }
        drawTaps(ui, box.cutTop(150, 18), offset);
        if (offset) {
            ui.text(formatSigned(*offset, 0) + " ms", box, {48, kAccent, Weight::Bold, Align::Center});
        } else {
            const auto left = static_cast<int>(Calibration::kTapsNeeded - calibration_.errors().size());
            ui.text(countText(left, "more tap"), box, kHeadingStyle.in(kMuted).centered());
        }
    }

    void drawTaps(Ui& ui, Box box, std::optional<Millis> offset) const {
        const Box labels = box.cutBottom(18, 4);
        const auto xOf = [&](double ms) {
            return box.across((ms - Calibration::kEarliestMs) / Calibration::kBeatMs);
        };
        ui.panel(box, kBackground.faded(0.7), 6);
        for (int ms = -100; ms <= 400; ms += 100) {
            ui.fill({xOf(ms), box.y, 1, box.height}, ms == 0 ? kMuted : kLine);
            ui.text(formatSigned(ms, 0), {xOf(ms) - 30, labels.y, 60, labels.height},
                    kCaptionStyle.centered());
        }
        if (offset) ui.fill({xOf(*offset) - 1, box.y, 2, box.height}, kAccent);
        const Box plot = box.inset(0, 10);
        double y = plot.y;
        for (const double error : calibration_.errors()) {
            ui.dot({xOf(error), y}, 3.5, kWarm);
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
