#include "app/router.h"
#include "app/services.h"
#include "app/stage/auto_loop.h"
#include "app/stage/live_run.h"
#include "app/widgets/grades.h"
#include "app/widgets/section_picker.h"
#include "base/text.h"
#include "play/drill.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Practice cannot fail.
Mods withoutFailing(Mods mods) {
    mods.lifeGauge = mods.suddenDeath = false;
    return reshuffled(mods);
}

void drawCleanMark(Ui& ui, Box box) {
    const Box tick = box.cutLeft(11, 4);
    const PointF foot{tick.x + 4, tick.centerY() + 4};
    ui.line({tick.x, tick.centerY()}, foot, 2, kAccent);
    ui.line(foot, {tick.right(), tick.centerY() - 4}, 2, kAccent);
    ui.text("Clean", box, kCaptionStyle.in(kAccent));
}

// Loops a section. Pausing leads to the choice of section. Nothing here reaches the score table.
class PracticeScreen final : public Screen {
public:
    PracticeScreen(Shell& shell, Skins& skins, MapSyncer& syncer, const SharedMap& map, const Mods& mods,
                   TimeSpan section, bool drilling)
        : Screen(shell),
          mods_(withoutFailing(mods)),
          stage_(shell, skins, syncer, map, mods_),
          run_(shell, stage_),
          preview_(shell, stage_, !shell.preferences.settings().motion),
          picker_(map->chart, section) {
        if (!drilling) return;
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
            if (std::exchange(playheadStep_, step) != step || changed || switched) drawPicker(buffer);
            return stage_.draw(buffer, previewArea_, preview_.time(), false);
        }
        if (switched) stage_.invalidate();
        stage_.draw(buffer, buffer.bounds(), run_.shownTime(), true);
        sidePanel(shell_.ui, buffer, 400, std::exchange(panelChanged_, false),
                  [this](Box box) { drawLoopPanel(shell_.ui, box); });
    }

    bool animated() const override { return !picking_ || shell_.preferences.settings().motion; }
    InputMode inputMode() const override { return picking_ ? InputMode::Menu : InputMode::Play; }
    std::string title() const override {
        return std::string(picking_ ? "Choose a section" : kind()) + ": " + stage_.title();
    }

private:
    static constexpr Millis kRestMs = 400;
    static constexpr Millis kSeekMs = 3000;
    static constexpr double kPlayheadStepMs = 100;

    struct Pass {
        Rate rate;
        Score score;
        bool whole = true;
        bool clean = false;
    };

    using PassesOf = std::pair<TimeSpan, std::optional<Pattern>>;

    std::string_view kind() const { return drill_ ? "Drill" : "Practice"; }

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
            controls_.onRepeated(Action::Down, [this] { picker_.moveEnd(-1); });
            controls_.onRepeated(Action::Up, [this] { picker_.moveEnd(1); });
            controls_.on(Action::NextTab, [this] { picker_.movePattern(1); });
            controls_.on(Action::PreviousTab, [this] { picker_.movePattern(-1); });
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
        shell_.notices.tell("There are no notes in that section.");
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
        Pass pass{mods_.rate, stage_.performance().score(), passFrom_ == picker_.section().from};
        const bool wasMastered = drill_ && drill_->mastered();
        pass.clean = drill_ && pass.whole && drill_->finishPass(pass.score);
        passes_.push_back(pass);
        shell_.notices.tell("Pass " + std::to_string(passes_.size()) + ": " +
                            accuracyText(pass.score.accuracy()));
        if (pass.clean && !wasMastered) {
            mods_.rate = drill_->rate();
            loadAtRate();
            shell_.notices.tell(drill_->mastered() ? "Clean at full speed!"
                                                   : "Clean! On to " + rateLabel(mods_.rate));
        }
        // A drill stays with its section until it has that at full speed.
        if (!drill_ || wasMastered) picker_.moveSection(1);
        startPass(picker_.section().from);
    }

    std::string goal() const {
        if (!drill_) return picker_.sectionText();
        if (drill_->mastered()) return "You have it at full speed.";
        return std::to_string(Drill::kCleanAccuracy) + "% with no Bad or Miss speeds it up, to " +
               rateLabel(drill_->fullSpeed()) + ".";
    }

    // The latest first.
    void drawPasses(Ui& ui, Box box) const {
        constexpr double kLineHeight = 26;
        if (passes_.empty()) ui.text("Each pass will be listed here.", box.cutTop(kLineHeight), kNoteStyle);
        for (std::size_t number = passes_.size(); number > 0 && box.height >= kLineHeight; --number) {
            const Pass& pass = passes_[number - 1];
            Box line = box.cutTop(kLineHeight);
            if (pass.clean) ui.panel(line.inset(-6, 1), kAccent.faded(0.14), 6);
            ui.text((pass.whole ? "Pass " : "Part ") + std::to_string(number), line.cutLeft(62), kNoteStyle);
            ui.text(rateLabel(pass.rate), line.cutLeft(44), kNoteStyle);
            ui.text(accuracyText(pass.score.accuracy()), line,
                    kStrongStyle.in(colorOf(pass.score.grade())).atRight());
            if (pass.clean) drawCleanMark(ui, line);
        }
    }

    void drawLoopPanel(Ui& ui, Box box) {
        const Box heading = box.cutTop(28, 4);
        ui.text(kind(), heading, kHeadingStyle);
        ui.text(rateLabel(mods_.rate), heading, kHeadingStyle.in(kAccent).atRight());
        box.cutTop(ui.paragraph(goal(), box, kNoteStyle), 8);
        for (const Hint& each :
             {Hint{Action::Back, "Choose a section"}, Hint{Action::Retry, "Start the pass again"},
              Hint{Action::Left, "Seek", Action::Right}, Hint{Action::RateDown, "Rate", Action::RateUp}}) {
            hint(ui, box.cutBottom(30), controls_, each);
        }
        drawPasses(ui, box);
    }

    void drawPicker(BackBuffer& buffer) {
        Ui& ui = shell_.ui;
        shell_.wallpaper.draw(buffer.canvas());
        ui.begin(buffer.canvas());
        std::vector<Hint> hints{{Action::Confirm, "Loop it"},
                                {Action::Left, "Move", Action::Right},
                                {Action::Down, "Shorter, longer", Action::Up},
                                {Action::NextTab, "Pattern"},
                                {Action::RateDown, "Rate", Action::RateUp},
                                {Action::Back, "Leave"}};
        if (picker_.pattern()) hints.insert(hints.end() - 2, {Action::PageUp, "Section", Action::PageDown});
        Box screen = hintBar(ui, controls_, hints);
        ui.text(stage_.title(), titleBar(ui, screen, kind()), kBodyStyle.in(kMuted).atRight());
        Box body = screen.inset(kMargin, 16);
        Box section = card(ui, body.cutBottom(196, kGap), "SECTION");
        ui.text(picker_.pattern() ? "The loop goes through each section of this pattern in turn."
                                  : "Drag across the graph, move its handles, or pick a pattern.",
                section.cutTop(20, 16), kNoteStyle);
        picker_.draw(ui, section.inset(8, 0), mods_.rate, roundToInt(preview_.time() * mods_.rate.factor()));
        picker_.drawPatternList(ui, card(ui, body.cutLeft(380, kGap), "PATTERNS"));
        Box side = body.cutRight(270, kGap);
        Box rate = card(ui, side.cutTop(156, kGap), "RATE");
        ui.text(rateLabel(mods_.rate), rate.cutTop(48, 4), {36, kAccent, Weight::Bold});
        ui.paragraph("Each pass has a two-second lead-in, and is not kept as a score.", rate, kNoteStyle);
        drawPasses(ui, card(ui, side, "PASSES"));
        previewArea_ = ui.pixels(card(ui, body, "NOTES AT " + formatMinutes(picker_.cursor())));
        stage_.invalidate();
        shell_.notices.draw(ui);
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
                                            false);
}

std::unique_ptr<Screen> Router::drill(const SharedMap& map, const Mods& mods, TimeSpan section) {
    return std::make_unique<PracticeScreen>(shell_, app_.skins, app_.syncer, map, mods, section, true);
}

}  // namespace koolkey
