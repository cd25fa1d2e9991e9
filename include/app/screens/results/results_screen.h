#pragma once

#include "app/screens/results/advice_panel.h"
#include "app/screens/results/result_cards.h"
#include "app/screens/results/score_panel.h"
#include "app/widgets/difficulty.h"
#include "app/widgets/jacket.h"

namespace koolkey {

// A finished play: its summary, and pages of plots and tables behind that. results_view.cpp has the drawing.
class ResultsScreen final : public MenuScreen {
public:
    ResultsScreen(Shell& shell, const PlayHistory& history, Coach& coach, SongLibrary& library,
                  Selection& selection, MapSyncer& syncer, Outcome outcome);

    void enter() override;
    void update() override;
    bool animated() const override { return elapsedMs_ < panel_.lengthMs(); }
    std::string title() const override;

private:
    enum class Page { Summary, Graph, Patterns, Timing, Games };
    static constexpr std::array<std::string_view, 5> kPages{
        "results.summary", "results.graph", "results.patterns", "results.timing", "results.games"};

    const Performance& performance() const { return outcome_.performance; }
    const Score& score() const { return performance().score(); }
    TimeSpan song() const { return {outcome_.played->firstStart(), outcome_.played->lastEnd()}; }
    const PlayPart& weakPart() const { return advice_.advice().drilled; }
    void review();
    void bindKeys();
    void countOn();
    void turnTo(int page);
    void moveCursor(int steps);
    // Autoplay has none.
    SharedPlay storedPlay() const { return history_.plays()->find(outcome_.map->key, outcome_.id); }
    // It is empty for one of the player's own.
    std::string otherPlayer() const;
    Replay shownReplay() const;
    void bindSharing();
    void watchFrom(std::optional<Millis> moment);

    double wallpaperDim() const override { return 0.72; }
    std::vector<Hint> hints() const;
    void drawMenu(Ui& ui) override;
    void drawSummary(Ui& ui, Box page);
    void drawHeading(Ui& ui, Box box) const;
    void drawButtons(Ui& ui, Box line);
    void drawGraph(Ui& ui, const Box& page);

    const PlayHistory& history_;
    NextUp next_;
    Outcome outcome_;
    AdvicePanel advice_{shell_, next_, outcome_, [this] { return !otherPlayer().empty(); }};
    ScorePanel panel_{outcome_, shell_.standings.of(outcome_)};
    Jacket jacket_;
    Difficulty difficulty_;
    PlayAnalysis analysis_;
    PlayBreakdown breakdown_;
    std::vector<TimeSpan> weakStretches_;
    std::optional<RulesetScores> games_;  // They are judged when their page is first opened.
    std::vector<SharedPlay> rivals_;
    Page page_ = Page::Summary;
    std::optional<Millis> cursor_;
    std::optional<Instant> openedAt_;
    double elapsedMs_ = 0;
    bool fanfareDue_ = false;
};

}  // namespace koolkey
