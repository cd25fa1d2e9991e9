#include "app/screens/screens.h"
#include "app/widgets/graphs.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// All plays of one map, and how they have changed over time.
class ScoresScreen final : public MenuScreen {
public:
    ScoresScreen(Context& context, SharedMap map) : MenuScreen(context), map_(std::move(map)) {}

    void enter() override {
        game_.profile.scores().refresh(map_->key);
        list();
        controls_.on(Action::Back, [this] { game_.screens.pop(); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        controls_.on(Action::Confirm, [this] { open(View::Replay); });
        controls_.on(Action::Right, [this] { open(View::Results); });
        controls_.on(Action::Compare, [this] { open(View::Comparison); });
        controls_.on(Action::NextTab, [this] {
            everyRate_ = !everyRate_;
            list();
        });
        if (std::exchange(enteredBefore_, true)) game_.sound.pause();
    }

    void onWheel(int steps) override { selected_ = std::max(std::min(selected_ + steps, count() - 1), 0); }
    std::string title() const override { return "Scores: " + countText(count(), "play"); }

private:
    enum class View { Replay, Results, Comparison };

    int count() const { return static_cast<int>(ranked_.size()); }

    void list() {
        const auto rate = everyRate_ ? std::nullopt : std::optional(game_.profile.mods().rate);
        osuPlays_ = game_.profile.osuPlays().list();
        ranked_ = rankedPlays(game_.profile.scores().plays(map_->key), osuPlays_->of(map_->key), rate);
        onWheel(0);
    }

    void open(View view) {
        if (ranked_.empty()) return;
        Result<Replay> replay = ranked_[selected_]->replay(game_.profile.data().files());
        if (!replay) return game_.notices.warn(replay.error().message);
        const Mods& mods = replay->summary.mods;
        if (view == View::Replay)
            return game_.screens.push(replayScreen(game_, map_, mods, std::move(replay->edges), replay->osu));
        Outcome outcome = outcomeOfReplay(map_, *replay);
        if (view == View::Results) return game_.screens.push(resultsScreen(game_, std::move(outcome)));
        std::vector<StoredPlay> others = otherPlays(game_.profile, outcome);
        if (others.empty()) return game_.notices.tell("There is no other play of this map to compare with.");
        game_.screens.push(compareScreen(game_, std::move(outcome), std::move(others)));
    }

    void drawMenu(Ui& ui) override {
        if (osuPlays_ != game_.profile.osuPlays().list()) list();
        const std::string rate = rateLabel(game_.profile.mods().rate);
        Box screen = hintBar(ui, controls_,
                             {{Action::Up, "Choose", Action::Down},
                              {Action::Confirm, "Watch the replay"},
                              {Action::Right, "Results"},
                              {Action::Compare, "Compare"},
                              {Action::NextTab, everyRate_ ? "Only " + rate : "Every rate"},
                              {Action::Back, "Back"}});
        ui.text(game_.profile.nameOf(map_->chart.info), titleBar(ui, screen, "Scores"), kBodyStyle.atRight());
        const Box body = screen.inset(kMargin, 16);
        drawTable(ui, card(ui, body.column(0, 2, kGap),
                           everyRate_ ? "BEST FIRST, AT EVERY RATE" : "BEST FIRST, AT " + rate));

        drawGraph(ui, body.column(1, 2, kGap));
    }

    // Plays at different rates do not compare, so it keeps to the rate of the selected one.
    void drawGraph(Ui& ui, const Box& box) const {
        const StoredPlay* marked = ranked_.empty() ? nullptr : ranked_[selected_];
        const Rate rate = (marked ? marked->summary.mods : game_.profile.mods()).rate;
        std::vector<const StoredPlay*> history = ranked_;
        std::erase_if(history, [rate](const StoredPlay* play) {
            return play->summary.failed || play->summary.mods.rate != rate;
        });
        std::ranges::sort(history, {}, [](const StoredPlay* play) { return play->summary.playedAt; });
        const Box graph = card(ui, box, "HISTORY AT " + rateLabel(rate));
        if (history.empty()) ui.text("Finish a play to start the graph.", graph, kNoteStyle.centered());
        drawHistory(ui, graph, history, marked);
    }

    void drawTable(Ui& ui, const Box& box) {
        if (ranked_.empty()) ui.text("No scores yet.", box, kNoteStyle.centered());
        const auto playAt = [this](int index) -> const PlaySummary& { return ranked_[index]->summary; };
        const auto onClick = [this](int index) {
            if (std::exchange(selected_, index) == index) open(View::Results);
        };
        drawScoreList(ui, box, {count(), selected_, kAccent, playAt, onClick}, firstShown_);
    }

    SharedMap map_;
    std::shared_ptr<const OsuPlayList> osuPlays_;  // Some of the ranked are in it.
    std::vector<const StoredPlay*> ranked_;
    bool everyRate_ = true;
    int selected_ = 0;
    int firstShown_ = 0;
    bool enteredBefore_ = false;
};

}  // namespace

std::unique_ptr<Screen> scoresScreen(Context& context, SharedMap map) {
    return std::make_unique<ScoresScreen>(context, std::move(map));
}

}  // namespace koolkey
