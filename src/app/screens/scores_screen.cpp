#include "app/router.h"
#include "app/services.h"
#include "app/widgets/grades.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "ui/popup.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// All plays of one map, and how they have changed over time.
class ScoresScreen final : public MenuScreen {
public:
    ScoresScreen(Shell& shell, PlayHistory& history, SharedMap map)
        : MenuScreen(shell), history_(history), map_(std::move(map)) {}

    void enter() override {
        history_.refresh(map_->key);
        list();
        bindControls();
        if (std::exchange(enteredBefore_, true)) shell_.sound.releaseFiles();
    }

    void bindControls() {
        question_.reset();
        controls_.clear();
        shell_.ui.forgetClickables();
        controls_.on(Action::Remove, [this] { askToDelete(); });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        controls_.on(Action::Confirm, [this] { open(View::Replay); });
        controls_.on(Action::Right, [this] { open(View::Results); });
        controls_.on(Action::Compare, [this] { open(View::Comparison); });
        controls_.on(Action::NextTab, [this] {
            everyRate_ = !everyRate_;
            list();
        });
    }

    void onWheel(int steps) override { selected_ = std::max(std::min(selected_ + steps, count() - 1), 0); }
    std::string title() const override { return "Scores: " + countText(count(), "play"); }

private:
    enum class View { Replay, Results, Comparison };

    int count() const { return static_cast<int>(ranked_.size()); }

    void list() {
        const auto rate = everyRate_ ? std::nullopt : std::optional(shell_.preferences.mods().rate);
        plays_ = history_.plays();
        ranked_ = scoreTable(*plays_, map_->key, rate);
        onWheel(0);
    }

    void askToDelete() {
        if (ranked_.empty()) return;
        const SharedPlay play = ranked_[selected_];
        question_.emplace(
            Popup::Content{
                .title = "Delete this score of " + accuracyText(play->summary.score.accuracy()) + "?",
                .items = {{"Keep it", nullptr}, {"Delete it", [this, play] { history_.erase(play); }}},
                .note = play->summary.fromOsu
                            ? "It no longer counts in Koolkey. osu! keeps its own."
                            : "Its replay goes to the Recycle Bin, and it no longer counts."},
            [this] { bindControls(); });
        controls_.clear();
        shell_.ui.forgetClickables();
        question_->bind(controls_);
    }

    void open(View view) {
        if (ranked_.empty()) return;
        history_.loadReplay(
            loading_, ranked_[selected_], [this, view, id = ranked_[selected_]->id](Result<Replay> replay) {
                if (!replay) return shell_.notices.warn(replay.error().message);
                if (view == View::Replay)
                    return shell_.screens.push(shell_.router.replay(map_, std::move(*replay), id));
                Outcome outcome = outcomeOfReplay(map_, *replay, id);
                if (view == View::Results)
                    return shell_.screens.push(shell_.router.results(std::move(outcome)));
                std::vector<SharedPlay> others = otherPlays(*plays_, outcome);
                if (others.empty())
                    return shell_.notices.tell("There is no other play of this map to compare with.");
                shell_.screens.push(shell_.router.compare(std::move(outcome), std::move(others)));
            });
    }

    void drawMenu(Ui& ui) override {
        if (plays_ != history_.plays()) list();
        const std::string rate = rateLabel(shell_.preferences.mods().rate);
        Box screen = hintBar(ui, controls_,
                             {{Action::Up, "Choose", Action::Down},
                              {Action::Confirm, "Watch the replay"},
                              {Action::Right, "Results"},
                              {Action::Compare, "Compare"},
                              {Action::Remove, "Delete"},
                              {Action::NextTab, everyRate_ ? "Only " + rate : "Every rate"},
                              {Action::Back, "Back"}});
        ui.text(shell_.preferences.nameOf(map_->chart.info), titleBar(ui, screen, "Scores"),
                kBodyStyle.atRight());
        const Box body = screen.inset(kMargin, 16);
        drawTable(ui, card(ui, body.column(0, 2, kGap),
                           everyRate_ ? "BEST FIRST, AT EVERY RATE" : "BEST FIRST, AT " + rate));

        drawGraph(ui, body.column(1, 2, kGap));
        if (question_) question_->draw(ui);
    }

    // Plays at different rates do not compare, so it keeps to the rate of the selected one.
    void drawGraph(Ui& ui, const Box& box) const {
        const SharedPlay marked = ranked_.empty() ? nullptr : ranked_[selected_];
        const Rate rate = (marked ? marked->summary.mods : shell_.preferences.mods()).rate;
        std::vector<SharedPlay> history = ranked_;
        std::erase_if(history, [rate](const SharedPlay& play) {
            return !play->aside.empty() || play->summary.failed || play->summary.mods.rate != rate;
        });
        std::ranges::sort(history, {}, [](const SharedPlay& play) { return play->summary.playedAt; });
        const Box graph = card(ui, box, "HISTORY AT " + rateLabel(rate));
        if (history.empty()) ui.text("Finish a play to start the graph.", graph, kNoteStyle.centered());
        drawHistory(ui, graph, history, marked);
    }

    void drawTable(Ui& ui, const Box& box) {
        if (ranked_.empty()) ui.text("No scores yet.", box, kNoteStyle.centered());
        const auto playAt = [this](int index) -> const Play& { return *ranked_[index]; };
        const auto onClick = [this](int index) {
            if (std::exchange(selected_, index) == index) open(View::Results);
        };
        drawScoreList(ui, box, {count(), selected_, kAccent, playAt, onClick}, firstShown_);
    }

    PlayHistory& history_;
    SharedMap map_;
    std::shared_ptr<const PlayList> plays_;
    std::vector<SharedPlay> ranked_;
    std::optional<Popup> question_;
    bool everyRate_ = true;
    int selected_ = 0;
    int firstShown_ = 0;
    bool enteredBefore_ = false;
};

}  // namespace

std::unique_ptr<Screen> Router::scores(SharedMap map) {
    return std::make_unique<ScoresScreen>(shell_, app_.history, std::move(map));
}

}  // namespace koolkey
