#include "app/screens/coach/next_play.h"
#include "app/screens/results/result_cards.h"
#include "app/screens/results/score_panel.h"
#include "app/services.h"
#include "app/widgets/error_graphs.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class ResultsScreen final : public MenuScreen {
public:
    ResultsScreen(Shell& shell, const PlayHistory& history, Coach& coach, SongLibrary& library,
                  Selection& selection, MapSyncer& syncer, Outcome outcome)
        : MenuScreen(shell),
          history_(history),
          next_({shell, coach, library, selection, loading_}, syncer),
          outcome_(std::move(outcome)),
          analysis_(analysePlay(performance().judgements())),
          offsetOffered_(outcome_.origin == Outcome::Origin::Played &&
                         analysis_.suggestedOffset.value_or(0) != 0) {
        review();
    }

    void enter() override {
        rivals_ = otherPlays(*history_.plays(), outcome_);
        shell_.wallpaper.show(*outcome_.map);
        bindKeys();
        // The music of a failed play has stopped for good.
        if (openedAt_ || (outcome_.timing && performance().failed())) shell_.sound.releaseFiles();
        if (openedAt_ || !shell_.preferences.settings().motion) elapsedMs_ = panel_.lengthMs();
        fanfareDue_ = !openedAt_;
        openedAt_ = shell_.time.frameTime();
    }

    void onMinimised(bool minimised) override {
        if (minimised) shell_.sound.releaseFiles();
    }

    void update() override {
        if (next_.update()) redraw();
        if (animated()) countOn();
        if (elapsedMs_ < ScorePanel::kCountMs || !std::exchange(fanfareDue_, false)) return;
        if (const std::optional<MenuSound> fanfare = panel_.fanfare()) shell_.menuSounds.ask(*fanfare);
    }

    bool animated() const override { return elapsedMs_ < panel_.lengthMs(); }

    std::string title() const override {
        const std::string kind =
            outcome_.origin == Outcome::Origin::Played ? "Results: " : "Results of a replay: ";
        return kind + formatGrouped(score().total) + " points, " + accuracyText(score().accuracy());
    }

private:
    enum class Page { Overview, Patterns, Timing, Games };
    static constexpr std::array<std::string_view, 4> kPages{"Overview", "Patterns", "Timing", "Other games"};

    const Performance& performance() const { return outcome_.performance; }
    const Score& score() const { return performance().score(); }
    TimeSpan song() const { return {outcome_.played->firstStart(), outcome_.played->lastEnd()}; }

    void review() {
        const ChartPatterns patterns = findPatterns(*outcome_.played);
        const std::vector<PlacedJudgement> play =
            placeJudgements(*outcome_.played, patterns, performance().judgements());
        breakdown_ = breakDownPlay(play);
        if (const std::vector<Finding> findings = findWeaknesses(play); !findings.empty())
            finding_ = findings.front();
        const PlayPart part = finding_ ? finding_->part : PlayPart{};
        drilled_ = sectionToDrill(outcome_.map->chart, performance().mods().rate, play, part);
        for (const Stretch& stretch : patterns.stretches) {
            if (part.pattern && part.covers(stretch.pattern, stretch.bpm))
                weakStretches_.push_back(stretch.span);
        }
    }

    void bindKeys() {
        const SharedMap map = outcome_.map;
        const Mods mods = performance().mods();
        Navigator& screens = shell_.screens;
        for (const Action action : {Action::Back, Action::Confirm})
            controls_.on(action, [&screens] { screens.pop(); });
        controls_.on(Action::Retry,
                     [this, map, mods] { shell_.screens.replace(shell_.router.play(map, mods)); });
        controls_.on(Action::Practice,
                     [this, map, mods] { shell_.screens.push(shell_.router.practice(map, mods, drilled_)); });
        controls_.on(Action::Watch, [this] { watchFrom(cursor_); });
        if (drilled_)
            controls_.on(Action::Drill, [this, map, mods] {
                shell_.screens.push(shell_.router.drill(map, mods, *drilled_));
            });
        if (!rivals_.empty())
            controls_.on(Action::Compare,
                         [this] { shell_.screens.push(shell_.router.compare(outcome_, rivals_)); });
        controls_.on(Action::NextSuggestion, [this] { next_.play(); });
        controls_.on(Action::ApplyOffset, [this] { applyOffset(); });
        controls_.on(Action::NextTab, [this] { turnTo(static_cast<int>(page_) + 1); });
        controls_.on(Action::PreviousTab, [this] { turnTo(static_cast<int>(page_) - 1); });
        controls_.onRepeated(Action::Left, [this] { moveCursor(-1); });
        controls_.onRepeated(Action::Right, [this] { moveCursor(1); });
    }

    std::vector<Hint> hints() const {
        std::vector<Hint> hints{
            {Action::Confirm, "Done"},
            {Action::Retry, outcome_.origin == Outcome::Origin::Played ? "Retry" : "Play"}};
        if (drilled_)
            hints.push_back({Action::Drill, "Drill " + formatMinutes(drilled_->from) + " to " +
                                                formatMinutes(drilled_->to)});
        hints.push_back({Action::Practice, "Practice"});
        hints.push_back(
            {Action::Watch, cursor_ ? "Watch from " + formatMinutes(*cursor_) : "Watch the replay"});
        if (!rivals_.empty()) hints.push_back({Action::Compare, "Compare"});
        return hints;
    }

    void countOn() {
        constexpr double kTickMs = 60;
        const auto ticks = [this] {
            return static_cast<int>(std::min(elapsedMs_, ScorePanel::kCountMs) / kTickMs);
        };
        const int ticksBefore = ticks();
        elapsedMs_ = shell_.time.frameTime() - *openedAt_;
        if (ticks() > ticksBefore) shell_.menuSounds.ask(MenuSound::Tick);
        redraw();
    }

    void applyOffset() {
        if (!std::exchange(offsetOffered_, false)) return;
        const std::string device = shell_.sound.deviceStatus().name;
        shell_.preferences.setAudioOffset(device, outcome_.audioOffset + *analysis_.suggestedOffset);
        shell_.notices.tell("The audio offset is now " +
                            formatSigned(shell_.preferences.audioOffset(device), 0) + " ms.");
    }

    void turnTo(int page) {
        constexpr int kCount = static_cast<int>(kPages.size());
        page_ = static_cast<Page>((page + kCount) % kCount);
        if (page_ == Page::Games && !games_)
            games_ = judgeByRulesets(outcome_.map->chart, performance(), outcome_.osu.get());
    }

    // It comes in at one end of the song, and goes away past either.
    void moveCursor(int steps) {
        constexpr int kStepsInSong = 100;
        const auto [from, to] = song();
        const Millis step = std::max(1000, (to - from) / kStepsInSong);
        cursor_ = cursor_ ? *cursor_ + steps * step : (steps > 0 ? from : to);
        if (*cursor_ < from || *cursor_ > to) cursor_.reset();
        page_ = Page::Overview;
    }

    void watchFrom(std::optional<Millis> moment) {
        const auto edges = performance().edges();
        shell_.screens.push(shell_.router.replay(
            outcome_.map, {{.mods = performance().mods()}, {edges.begin(), edges.end()}, outcome_.osu},
            outcome_.id, moment));
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_, hints());
        Box bar = tabRow(ui, titleBar(ui, screen, "Results"), kPages, static_cast<int>(page_),
                         [this](int page) { turnTo(page); });
        bar.cutLeft(kGap);
        bar.cutLeft(hint(ui, bar, controls_, {Action::NextTab, ""}), kGap);
        if (page_ == Page::Overview) {
            next_.draw(ui, bar, controls_);
        } else {
            ui.text(shell_.preferences.nameOf(outcome_.map->chart.info), bar, kBodyStyle.atRight());
        }

        Box body = screen.inset(kMargin, 16);
        const Box scoreFrame = body.cutLeft(330, kGap);
        switch (page_) {
            case Page::Overview: drawOverview(ui, body); break;
            case Page::Patterns:
                drawPatternsPage(ui, body, breakdown_, finding_ ? &finding_->part : nullptr);
                break;
            case Page::Timing: drawTimingPage(ui, body, controls_, analysis_, outcome_.timing); break;
            case Page::Games: drawGamesPage(ui, body, *games_); break;
        }
        panel_.draw(ui, scoreFrame, elapsedMs_);  // Last, since its confetti flies over the rest.
    }

    void drawOverview(Ui& ui, Box page) {
        drawPlayHeading(ui, page.cutTop(76, kGap), shell_.preferences, outcome_);
        if (finding_) drawFinding(ui, page.cutTop(112, kGap), controls_, *finding_);
        if (outcome_.timing) {
            const Box line = page.cutBottom(40, kGap);
            ui.panel(line);
            ui.text(outcome_.timing->sentence.translated(), line.inset(16, 0),
                    kNoteStyle.in(colorOfReport(*outcome_.timing)));
        }
        ui.panel(page);
        Box box = page.inset(16, 12);
        Box top = box.cutTop(48, 14);
        drawErrorTiles(ui, top.cutLeft(375), analysis_.errors);
        const auto hintAtRight = [&](Box line, const Hint& shown) {
            hint(ui, line.cutRight(hintWidth(ui, controls_, shown)), controls_, shown);
        };
        hintAtRight(top.cutBottom(26), {Action::Left, "or click: a moment to watch", Action::Right});
        if (offsetOffered_) {
            hintAtRight(top, {Action::ApplyOffset,
                              "Shift the offset by " + formatSigned(*analysis_.suggestedOffset, 0) + " ms"});
        }
        ErrorPlot plot{.judgements = performance().judgements(),
                       .song = song(),
                       .underlined = weakStretches_,
                       .cursor = cursor_,
                       .open = [this](Millis moment) { watchFrom(moment); }};
        if (outcome_.timing) plot.stalls = outcome_.timing->stalls;
        if (!weakStretches_.empty()) plot.underline = patternColor(*finding_->part.pattern);
        drawErrorPlot(ui, box, plot);
    }

    const PlayHistory& history_;
    NextUp next_;
    Outcome outcome_;
    ScorePanel panel_{outcome_};
    PlayAnalysis analysis_;
    PlayBreakdown breakdown_;
    std::optional<Finding> finding_;
    std::vector<TimeSpan> weakStretches_;
    std::optional<TimeSpan> drilled_;
    std::optional<RulesetScores> games_;  // From when their page is first opened.
    std::vector<SharedPlay> rivals_;

    Page page_ = Page::Overview;
    std::optional<Millis> cursor_;
    bool offsetOffered_;
    std::optional<Instant> openedAt_;
    double elapsedMs_ = 0;
    bool fanfareDue_ = false;
};

}  // namespace

std::unique_ptr<Screen> Router::results(Outcome outcome) {
    return std::make_unique<ResultsScreen>(shell_, app_.history, app_.coach, app_.library, app_.selection,
                                           app_.syncer, std::move(outcome));
}

}  // namespace koolkey
