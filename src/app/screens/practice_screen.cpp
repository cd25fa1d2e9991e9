#include "app/router.h"
#include "app/services.h"
#include "app/stage/auto_loop.h"
#include "app/stage/live_run.h"
#include "app/widgets/grades.h"
#include "app/widgets/section_picker.h"
#include "base/text.h"
#include "play/drill.h"
#include "play/finding.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Practice cannot fail.
Mods withoutFailing(Mods mods) {
    mods.lifeGauge = mods.suddenDeath = false;
    return reshuffled(mods);
}

// Loops a section. Pausing leads to the choice of section. Nothing here reaches the score table.
class PracticeScreen final : public Screen {
public:
    PracticeScreen(Shell& shell, Skins& skins, MapSyncer& syncer, const SharedMap& map, const Mods& mods,
                   TimeSpan section, std::optional<PlayPart> drilled)
        : Screen(shell),
          mods_(withoutFailing(mods)),
          stage_(shell, skins, syncer, map, mods_),
          run_(shell, stage_),
          preview_(shell, stage_, !shell.preferences.settings().motion),
          picker_(map->chart, section) {
        if (!drilled) return;
        mods_.seed = mods.seed;  // Another shuffle would give the notes to other hands.
        if (*drilled != PlayPart{}) focus_.emplace(map->chart, mods, *drilled);
        stage_.keepOwnRules();  // Its goal is set in them.
        drill_.emplace(mods.rate);
        mods_.rate = drill_->rate();
    }

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        loadAtRate();
        if (drill_) startPass(picker_.section().from);
        bindControls();
    }

    void update() override {
        run_.update();
        if (run_.paused() != picking_) bindControls();
        if (picking_) return previewAtCursor();
        const Performance& performance = stage_.performance();
        if (!performance.finished()) return;
        if (performance.now() > performance.lastEventTime() + kRestMs) finishPass();
    }

    void draw(BackBuffer& buffer, bool changed) override {
        const bool switched = std::exchange(pickerDrawn_, picking_) != picking_;
        if (picking_) {
            const int step = static_cast<int>(preview_.time() / kPlayheadStepMs);
            const bool whole = std::exchange(playheadStep_, step) != step || changed || switched;
            if (whole) drawPicker(buffer);
            if (whole || !hasPopup()) stage_.draw(buffer, previewArea_, preview_.time(), false);
            if (whole) drawOver(shell_.ui);
            return;
        }
        if (switched) stage_.invalidate();
        stage_.draw(buffer, buffer.bounds(), run_.shownTime(), true);
        sidePanel(shell_.ui, buffer, 400, std::exchange(panelChanged_, false),
                  [this](Box box) { drawLoopPanel(shell_.ui, box); });
    }

    bool animated() const override { return !picking_ || shell_.preferences.settings().motion; }
    InputMode inputMode() const override { return picking_ ? InputMode::Menu : InputMode::Play; }
    std::string title() const override {
        return tr(
            picking_ ? "practice.choose_window" : (drill_ ? "practice.drill_window" : "practice.window"),
            stage_.title());
    }

private:
    static constexpr Millis kRestMs = 400;
    static constexpr Millis kSeekMs = 3000;
    static constexpr double kPlayheadStepMs = 100;

    struct Pass {
        Rate rate;
        Standing standing;
        bool whole = true;
        bool clean = false;
        Message focusFigures = {};
    };

    using PassesOf = std::pair<TimeSpan, std::optional<Pattern>>;

    std::string kind() const { return tr(drill_ ? "practice.drill" : "action.practice"); }
    bool showsHints() const override { return picking_; }

    void bindControls() {
        controls_.clear();
        shell_.ui.forgetClickables();
        picking_ = run_.paused();
        previewed_.reset();
        if (picking_) {
            previewAtCursor();
            controls_.on(Action::Back, [this] {
                shell_.sound.pause();
                shell_.screens.pop();
            });
            controls_.on(Action::Confirm, [this] { startPass(picker_.section().from); });
            controls_.onRepeated(Action::Left, [this] { picker_.moveStart(-1); });
            controls_.onRepeated(Action::Right, [this] { picker_.moveStart(1); });
            controls_.onRepeated(Action::MarkLeft, [this] { picker_.moveEnd(-1); });
            controls_.onRepeated(Action::MarkRight, [this] { picker_.moveEnd(1); });
            for (const Action next : {Action::Down, Action::NextTab})
                controls_.on(next, [this] { picker_.movePattern(1); });
            for (const Action previous : {Action::Up, Action::PreviousTab})
                controls_.on(previous, [this] { picker_.movePattern(-1); });
            controls_.on(Action::PageUp, [this] { picker_.moveSection(-1); });
            controls_.on(Action::PageDown, [this] { picker_.moveSection(1); });
        } else {
            run_.bind(controls_);
            controls_.on(Action::Back, [this] { run_.stop(); });
            controls_.on(Action::Left, [this] { seek(-kSeekMs); });
            controls_.on(Action::Right, [this] { seek(kSeekMs); });
        }
        controls_.on(Action::Retry, [this] { startPass(picker_.section().from); });
        controls_.on(Action::Edit, [this] {
            shell_.screens.returnToFirst(
                shell_.router.editor(stage_.map(), picking_ ? picker_.section().from : place()));
        });
        controls_.on(Action::RateDown, [this] { changeRate(-1); });
        controls_.on(Action::RateUp, [this] { changeRate(1); });
        stage_.bindNudges(controls_);
    }

    // Plays the section from its start or, if the end was moved last, first from just before that.
    void previewAtCursor() {
        constexpr double kLeadInMs = 400;
        constexpr double kEndingMs = 1000;
        const TimeSpan section = picker_.section();
        if (std::exchange(previewed_, section) != section) {
            stage_.arrange(mods_, section);
            const double rate = mods_.rate.factor();
            const TimeSpan span{roundToInt(section.from / rate - kLeadInMs),
                                roundToInt(section.to / rate + kRestMs)};
            preview_.scrubTo(span, std::max(span.from, roundToInt(picker_.cursor() / rate - kEndingMs)));
        }
        preview_.update();
    }

    void loadAtRate() {
        previewed_.reset();
        stage_.arrange(mods_);
        stage_.loadSound(mods_.rate);
    }

    // `from` is in map time.
    void startPass(Millis from) {
        const TimeSpan section = picker_.section();
        const PassesOf passesOf{picker_.pattern() ? TimeSpan{} : section, picker_.pattern()};
        if (std::exchange(passesOf_, passesOf) != passesOf) passes_.clear();
        passFrom_ = std::clamp(from, section.from, section.to);
        stage_.arrange(mods_, TimeSpan{passFrom_, section.to});
        previewed_.reset();
        panelChanged_ = true;
        if (stage_.played()->noteCount() > 0)
            return run_.start(stage_.played()->firstStart() - Stage::kLeadInMs);
        if (passFrom_ > section.from) return startPass(section.from);
        shell_.notices.tell(msg("practice.no_notes"));
    }

    // Where the pass has got to, in map time. During its lead-in, that is its start.
    Millis place() const { return std::max(passFrom_, roundToInt(run_.shownTime() * mods_.rate.factor())); }
    void seek(Millis by) { startPass(place() + by); }

    void changeRate(int steps) {
        const Millis from = place();
        drill_.reset();  // The player has taken over.
        mods_.rate = mods_.rate.stepped(steps);
        loadAtRate();
        if (!picking_) startPass(from);
    }

    void finishPass() {
        Pass pass{mods_.rate, stage_.standing(), passFrom_ == picker_.section().from};
        if (focus_) pass.focusFigures = focus_->figuresOf(stage_.performance());
        const bool wasMastered = drill_ && drill_->mastered();
        pass.clean = drill_ && pass.whole && drill_->finishPass(stage_.performance().score());
        passes_.push_back(pass);
        shell_.notices.tell(
            msg("practice.pass_result", passes_.size(), accuracyText(pass.standing.accuracy)));
        if (pass.clean && !wasMastered) {
            mods_.rate = drill_->rate();
            loadAtRate();
            shell_.notices.tell(drill_->mastered() ? msg("practice.clean_full")
                                                   : msg("practice.clean_next", rateLabel(mods_.rate)));
        }
        // A drill stays with its section until it has that at full speed.
        if (!drill_ || wasMastered) picker_.moveSection(1);
        startPass(picker_.section().from);
    }

    std::string goal() const {
        if (!drill_) return picker_.sectionText();
        if (drill_->mastered()) return tr("practice.mastered");
        return tr("practice.goal", Drill::kCleanAccuracy, rateLabel(drill_->fullSpeed()));
    }

    // The latest comes first.
    void drawPasses(Ui& ui, Box box) const {
        constexpr double kLineHeight = 26;
        if (focus_)
            box.cutTop(ui.paragraph(partName(focus_->part()).translated(), box, kStrongStyle.in(kWarm)), 4);
        if (passes_.empty()) {
            ui.paragraph(tr("practice.no_passes"), box, kNoteStyle);
        } else if (stage_.rules() != AccuracyRules::Koolkey) {
            ui.text(rulesName(stage_.rules()), box.cutTop(16), kCaptionStyle.atRight());
        }
        for (std::size_t number = passes_.size(); number > 0 && box.height >= kLineHeight * (focus_ ? 2 : 1);
             --number) {
            const Pass& pass = passes_[number - 1];
            Box line = box.cutTop(kLineHeight);
            const std::string name = tr(pass.whole ? "practice.pass" : "practice.part", number);
            ui.text(name, line.cutLeft(60, 2), shrunkToFit(ui, name, 60, kNoteStyle));
            ui.text(rateLabel(pass.rate), line.cutLeft(40), kNoteStyle);
            ui.text(accuracyText(pass.standing.accuracy), line.cutRight(72),
                    kStrongStyle.in(colorOf(pass.standing.tier)).atRight());
            if (pass.clean) tag(ui, line, tr("practice.clean"), kAccent);
            if (focus_)
                ui.text(pass.focusFigures.translated(), box.cutTop(18, 6), kNoteStyle.in(kWarm).atRight());
        }
    }

    void drawLoopPanel(Ui& ui, Box box) {
        Box heading = box.cutTop(30, 6);
        const Box rate = heading.cutRight(72, 8);
        drawFitted(ui, kind(), heading, kBannerStyle);
        ui.text(rateLabel(mods_.rate), rate, kFigureStyle.in(kAccent).atRight());
        box.cutTop(ui.paragraph(goal(), box, kNoteStyle.in(kText)), 8);
        for (const Hint& each :
             {Hint{Action::Back, tr("practice.choose")}, Hint{Action::Retry, tr("practice.restart")},
              Hint{Action::Left, tr("watch.seek"), Action::Right},
              Hint{Action::RateDown, tr("practice.rate"), Action::RateUp}}) {
            hint(ui, box.cutBottom(30), controls_, each);
        }
        drawPasses(ui, box);
    }

    // It leaves a hole for the preview.
    void drawPicker(BackBuffer& buffer) {
        Ui& ui = shell_.ui;
        shell_.wallpaper.draw(buffer.canvas());
        ui.begin(buffer.canvas());
        Box screen = hintBar(ui, controls_,
                             {{Action::Back, tr("ui.back")},
                              {Action::Left, tr("practice.move"), Action::Right},
                              {Action::MarkLeft, tr("practice.length"), Action::MarkRight},
                              {Action::Up, tr("practice.pattern"), Action::Down},
                              picker_.pattern() ? Hint{Action::PageDown, tr("practice.section")}
                                                : Hint{Action::Confirm, tr("practice.start")}});
        ui.text(stage_.title(), titleBar(ui, screen, kind()), kStrongStyle.atRight());
        Box body = screen.inset(kMargin, 16);

        Box section = body.cutBottom(176, kGap);
        ui.panel(section);
        section = section.inset(16, 12);
        Box start = section.cutRight(238, 2 * kMargin);
        ui.text(tr(picker_.pattern() ? "practice.pattern_loop" : "practice.drag"), section.cutTop(20, 16),
                kNoteStyle);
        picker_.draw(ui, section.inset(8, 0), mods_.rate, roundToInt(preview_.time() * mods_.rate.factor()));
        ui.text(tr("practice.rate"), start.cutTop(20, 2), kCaptionStyle.centered());
        Box rate = start.cutTop(40, 16);
        button(ui, rate.cutLeft(54), "−", controls_, Action::RateDown);
        button(ui, rate.cutRight(54), "+", controls_, Action::RateUp);
        ui.text(rateLabel(mods_.rate), rate, kBannerStyle.centered());
        button(ui, start.cutTop(62), tr("practice.start"), controls_, Action::Confirm, ButtonKind::Primary);

        picker_.drawPatternList(ui, card(ui, body.cutLeft(380, kGap), tr("practice.patterns")));
        if (!passes_.empty()) drawPasses(ui, card(ui, body.cutRight(270, kGap), tr("practice.passes")));
        previewArea_ = ui.pixels(card(ui, body, tr("practice.preview_at", formatMinutes(picker_.cursor()))));
        stage_.setPaused(false);
        stage_.invalidate();
        buffer.markAllDirty();
    }

    Mods mods_;
    Stage stage_;
    LiveRun run_;
    AutoLoop preview_;
    std::optional<TimeSpan> previewed_;
    Rect previewArea_;
    int playheadStep_ = 0;
    SectionPicker picker_;
    std::optional<Drill> drill_;
    std::optional<DrillFocus> focus_;
    std::vector<Pass> passes_;
    PassesOf passesOf_;
    Millis passFrom_ = 0;
    bool picking_ = true;
    bool pickerDrawn_ = false;
    bool panelChanged_ = true;
};

}  // namespace

std::unique_ptr<Screen> Router::practice(const SharedMap& map, const Mods& mods,
                                         std::optional<TimeSpan> suggested) {
    constexpr Millis kFirstSectionMs = 15'000;
    const Millis start = map->chart.firstStart();
    return std::make_unique<PracticeScreen>(shell_, app_.skins, app_.syncer, map, mods,
                                            suggested.value_or(TimeSpan{start, start + kFirstSectionMs}),
                                            std::nullopt);
}

std::unique_ptr<Screen> Router::drill(const SharedMap& map, const Mods& mods, TimeSpan section,
                                      const PlayPart& part) {
    return std::make_unique<PracticeScreen>(shell_, app_.skins, app_.syncer, map, mods, section, part);
}

}  // namespace koolkey
