#include "app/router.h"
#include "base/message.h"
#include "play/chord_check.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class KeyboardCheckScreen final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void enter() override {
        shell_.sound.stop();
        controls_.onLanes([this](int lane, const KeyEdge& edge) {
            check_.apply({timeOf(edge.sampledAt), lane, edge.down});
        });
        controls_.on(Action::Confirm, [this] { check_.finished() ? shell_.screens.pop() : check_.skip(); });
        controls_.on(Action::Retry, [this] { check_ = {}; });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void update() override {
        const int before = check_.current();
        check_.advanceTo(timeOf(shell_.keys.sampledUntil()));
        if (check_.current() != before) redraw();
    }

    InputMode inputMode() const override { return InputMode::Tapping; }
    std::string title() const override {
        return check_.finished() ? tr("keyboard_check.title_done", heading()) : tr("keyboard_check.title");
    }

private:
    Millis timeOf(Instant instant) const { return roundToInt(instant - openedAt_); }
    std::string laneKey(int lane) const { return controls_.keyOf(laneAction(lane)); }

    std::string heading() const {
        if (!check_.finished())
            return check_.awaitingRelease() ? tr("keyboard_check.release") : tr("keyboard_check.hold");
        return check_.blockedCount() == 0 ? tr("keyboard_check.passed", KeyboardCheck::kChordCount)
                                          : tr("keyboard_check.failed", check_.blockedCount());
    }

    std::string explanation() const {
        if (!check_.finished()) return tr("keyboard_check.line");
        if (check_.blockedCount() > 0) return tr("keyboard_check.advice");
        return check_.chatter() == PerLane<int>{} ? tr("keyboard_check.no_chatter")
                                                  : tr("keyboard_check.chatter");
    }

    double wallpaperDim() const override { return 0.78; }

    void drawMenu(Ui& ui) override {
        Box screen =
            hintBar(ui, controls_,
                    {{Action::Confirm, check_.finished() ? tr("ui.done") : tr("keyboard_check.skip")},
                     {Action::Retry, tr("keyboard_check.again")},
                     {Action::Back, tr("ui.back")}});
        titleBar(ui, screen, tr("keyboard_check.title"));
        Box box = screen.centered(940, 490);
        drawFitted(ui, heading(), box.cutTop(60), Style{44, kText, Weight::Display}.centered());
        ui.text(explanation(), box.cutTop(30, 26), Style{18, kMuted}.centered());
        const Box keys = box.cutTop(110, 6).centered(540, 110);
        const Box notes = box.cutTop(22, 24).centered(540, 22);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            const bool wanted = !check_.finished() && check_.steps()[check_.current()].lanes[lane];
            laneKeyTile(ui, keys.column(lane, kLaneCount, 18), laneKey(lane), check_.keyDown(lane),
                        wanted ? kWarm : kRaised);
            if (const int bounces = check_.chatter()[lane]; bounces > 0) {
                const std::string text = tr("keyboard_check.bounces", bounces);
                const Box place = notes.column(lane, kLaneCount);
                drawFitted(ui, text, place, kNoteStyle.in(kDanger).centered());
            }
        }
        constexpr int kColumns = 6;
        std::array lines{box.cutTop(96, kGap), box.cutTop(96)};
        lines[1].x += (box.width + kGap) / kColumns / 2;
        for (int index = 0; index < KeyboardCheck::kChordCount; ++index) {
            drawChord(ui, lines[index / kColumns].column(index % kColumns, kColumns, kGap), index);
        }
    }

    void drawChord(Ui& ui, const Box& frame, int index) const {
        const KeyboardCheck::Step& step = check_.steps()[index];
        const bool waiting = step.outcome == KeyboardCheck::Outcome::Waiting;
        const bool passed = step.outcome == KeyboardCheck::Outcome::Passed;
        const Color color =
            waiting ? (index == check_.current() ? kWarm : kMuted) : (passed ? kAccent : kDanger);
        ui.slab(frame, index == check_.current() ? kLine : kRaised.faded(0.8));
        Box box = frame.inset(24, 14);
        const Box lanes = box.cutTop(34, 10);
        for (int lane = 0; lane < kLaneCount; ++lane)
            ui.panel(lanes.column(lane, kLaneCount, 5), step.lanes[lane] ? color : kPanel, 4);
        if (!waiting)
            ui.text(passed ? tr("keyboard_check.works") : tr("keyboard_check.blocked"), box,
                    kStrongStyle.in(color).centered());
    }

    Instant openedAt_ = shell_.machine.now();
    KeyboardCheck check_;
};

}  // namespace

std::unique_ptr<Screen> Router::keyboardCheck() {
    return std::make_unique<KeyboardCheckScreen>(shell_);
}

}  // namespace koolkey
