#include "app/router.h"
#include "app/services.h"
#include "app/stage/live_run.h"
#include "base/message.h"
#include "play/pc_check.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Plays the first half minute of a starter song, and then says how the PC kept up. It saves no score.
class PcCheckScreen final : public MenuScreen {
public:
    PcCheckScreen(Shell& shell, Skins& skins, MapSyncer& syncer)
        : MenuScreen(shell),
          stage_(shell, skins, syncer, starterMap(shell.embedded), {}),
          run_(shell, stage_) {}

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        stage_.loadSound({});
        start();
    }

    void update() override {
        if (verdict_) return;
        run_.update();
        if (stage_.performance().finished()) return conclude();
        if (run_.paused() == playing_) bindControls();
    }

    void draw(BackBuffer& buffer, bool changed) override {
        if (playing_) return stage_.draw(buffer, buffer.bounds(), run_.shownTime(), true);
        MenuScreen::draw(buffer, changed);
    }

    bool animated() const override { return playing_; }
    InputMode inputMode() const override { return playing_ ? InputMode::Play : InputMode::Menu; }
    std::string title() const override {
        if (playing_) return tr("pc_screen.title");
        return tr("pc_screen.title_with", heading());
    }

private:
    static constexpr Millis kLengthMs = 30'000;

    void start() {
        verdict_.reset();
        stage_.arrange({}, TimeSpan{0, kLengthMs});
        run_.start(stage_.openingTime());
        shell_.notices.tell(tr("pc_screen.start"));
        bindControls();
    }

    void conclude() {
        const DeviceStatus device = shell_.sound.deviceStatus();
        const auto presses = std::ranges::count(stage_.performance().edges(), true, &LaneEdge::down);
        const PcMeasurements pc{.timing = run_.timing(),
                                .presses = static_cast<int>(presses),
                                .frameLimit = shell_.preferences.frameLimit(),
                                .bufferIsFixed = shell_.preferences.settings().bufferMs.has_value(),
                                .soundDevice = device.name,
                                .soundProblem = device.problem};
        run_.stop();
        verdict_ = checkPc(pc);
        shell_.machine.setClipboard(pcReport(pc));
        bindControls();
    }

    void bindControls() {
        controls_.clear();
        shell_.ui.forgetClickables();
        stage_.invalidate();
        redraw();
        playing_ = !run_.paused();
        if (playing_) {
            run_.bind(controls_);
        } else {
            controls_.on(Action::Confirm, [this] { verdict_ ? shell_.screens.pop() : run_.resume(); });
        }
        controls_.on(Action::Back, [this] { playing_ ? run_.pause() : shell_.screens.pop(); });
        controls_.on(Action::Retry, [this] { start(); });
    }

    std::string heading() const {
        return verdict_ ? verdict_->headline.translated() : tr("pc_screen.paused");
    }

    double wallpaperDim() const override { return 0.78; }

    void drawMenu(Ui& ui) override {
        const std::string next = verdict_ ? tr("ui.done") : tr("pc_screen.resume");
        Box screen = hintBar(
            ui, controls_,
            {{Action::Confirm, next}, {Action::Retry, tr("pc_screen.again")}, {Action::Back, tr("ui.back")}});
        titleBar(ui, screen, tr("pc_screen.title"));
        Box box = screen.centered(980, verdict_ ? 550 : 150);
        drawFitted(ui, heading(), box.cutTop(60, 18), Style{44, kText, Weight::Display}.centered(), 0.5);
        button(ui, box.cutBottom(56).centered(280, 56), next, controls_, Action::Confirm,
               ButtonKind::Primary);
        if (!verdict_) return;
        for (std::size_t i = 0; i < verdict_->findings.size(); ++i)
            drawFinding(ui, box.cutTop(112, kGap), tr(PcVerdict::kSubjects[i]), verdict_->findings[i]);
        ui.text(tr("pc_screen.copied"), box.cutTop(24), kNoteStyle.centered());
    }

    static void drawFinding(Ui& ui, const Box& frame, std::string_view subject, const PcFinding& finding) {
        constexpr std::array kColors{kAccent, kMuted, kWarm};
        ui.slab(frame, kRaised.faded(0.8));
        Box box = frame.inset(34, 4);
        Box left = box.cutLeft(170, kGap).centered(170, 62);
        drawFitted(ui, subject, left.cutTop(36), kBannerStyle);
        tag(ui, left, ratingName(finding.rating).translated(),
            kColors[static_cast<std::size_t>(finding.rating)]);

        const double sentence = ui.paragraphHeight(finding.sentence.translated(), box.width, kStrongStyle);
        const double advice = finding.advice.empty()
                                  ? 0
                                  : ui.paragraphHeight(finding.advice.translated(), box.width, kBodyStyle);
        box = box.centered(box.width, sentence + advice);
        ui.paragraph(finding.sentence.translated(), box.cutTop(sentence), kStrongStyle);
        ui.paragraph(finding.advice.translated(), box, kBodyStyle.in(kMuted));
    }

    Stage stage_;
    LiveRun run_;
    bool playing_ = false;
    std::optional<PcVerdict> verdict_;
};

}  // namespace

std::unique_ptr<Screen> Router::pcCheck() {
    return std::make_unique<PcCheckScreen>(shell_, app_.skins, app_.syncer);
}

}  // namespace koolkey
