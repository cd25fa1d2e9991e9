#include "app/router.h"
#include "base/text.h"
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
        return "Keyboard check" + (check_.finished() ? ": " + verdict() : "");
    }

private:
    Millis timeOf(Instant instant) const { return roundToInt(instant - openedAt_); }
    std::string laneKey(int lane) const { return controls_.keyOf(laneAction(lane)); }

    std::string verdict() const {
        std::string text =
            check_.blockedCount() == 0
                ? "All 11 chords register."
                : "Blocked: " + countText(check_.blockedCount(), "chord") + ". Try other lane keys.";
        std::string chattering;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            if (check_.chatter()[lane] > 0) chattering += " " + laneKey(lane);
        }
        return text + (chattering.empty() ? " No key chatters." : " These chatter:" + chattering);
    }

    std::string instruction() const {
        if (check_.finished()) return verdict();
        return check_.awaitingRelease() ? "Let go of all keys" : "Hold down the marked keys together";
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Confirm, check_.finished() ? "Done" : "This chord does not register"},
                              {Action::Retry, "Start again"},
                              {Action::Back, "Back"}});
        titleBar(ui, screen, "Keyboard check");
        const Box frame = screen.centered(900, 520);
        ui.panel(frame);
        Box box = frame.inset(36, 28);
        ui.text(instruction(), box.cutTop(44), (check_.finished() ? kHeadingStyle : kTitleStyle).centered());
        ui.text("Some keyboards cannot report certain keys together, and a worn switch may press twice.",
                box.cutTop(28, 22), kBodyStyle.in(kMuted).centered());
        const Box keys = box.cutTop(96, 6).centered(440, 96);
        const Box notes = box.cutTop(22, 24).centered(440, 22);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            const bool wanted = !check_.finished() && check_.steps()[check_.current()].lanes[lane];
            laneKeyTile(ui, keys.column(lane, kLaneCount, 18), laneKey(lane), check_.keyDown(lane),
                        wanted ? kWarm : kRaised);
            if (const int bounces = check_.chatter()[lane]; bounces > 0) {
                ui.text(countText(bounces, "bounce"), notes.column(lane, kLaneCount, 18),
                        kNoteStyle.in(kDanger).centered());
            }
        }
        constexpr int kColumns = 6;
        const std::array lines{box.cutTop(104, kGap), box.cutTop(104)};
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
        ui.panel(frame, kRaised);
        if (index == check_.current()) ui.outline(frame, kWarm);
        Box box = frame.inset(14, 18);
        const Box lanes = box.cutTop(34, 10);
        for (int lane = 0; lane < kLaneCount; ++lane)
            ui.panel(lanes.column(lane, kLaneCount, 5), step.lanes[lane] ? color : kPanel, 4);
        if (!waiting) ui.text(passed ? "Works" : "Blocked", box, kStrongStyle.in(color).centered());
    }

    Instant openedAt_ = shell_.machine.now();
    KeyboardCheck check_;
};

}  // namespace

std::unique_ptr<Screen> Router::keyboardCheck() {
    return std::make_unique<KeyboardCheckScreen>(shell_);
}

}  // namespace koolkey
