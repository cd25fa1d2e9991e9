#include "app/router.h"
#include "app/services.h"
#include "app/widgets/grades.h"
#include "app/widgets/lamps.h"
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
        controls_.on(Action::Remove, [this] { askToDelete(); });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        controls_.on(Action::Confirm, [this] { show(View::Replay); });
        controls_.on(Action::Right, [this] { show(View::Results); });
        controls_.on(Action::Compare, [this] { show(View::Comparison); });
        controls_.on(Action::Race, [this] { show(View::Race); });
        controls_.on(Action::Save, [this] { save(); });
        controls_.on(Action::NextTab, [this] {
            everyRate_ = !everyRate_;
            list();
        });
    }

    void onWheel(int steps) override { selected_ = std::max(std::min(selected_ + steps, count() - 1), 0); }
    std::string title() const override { return tr("scores.window", formatGrouped(count())); }

private:
    enum class View { Replay, Results, Comparison, Race };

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
        showPopup(
            {.title = tr("scores.delete_question", shell_.standings.of(*play).accuracy),
             .items = {{tr("ui.cancel"), nullptr}, {tr("ui.delete"), [this, play] { history_.erase(play); }}},
             .note = tr(play->summary.fromOsu ? "scores.delete_osu_note" : "scores.delete_note")});
    }

    bool hasKeys() const { return !ranked_.empty() && !plays_->isOfEarlierVersion(*ranked_[selected_]); }
    bool hasRival() const { return hasKeys() && !ranked_[selected_]->aside.empty(); }

    void save() {
        if (!hasKeys()) return;
        if (auto question = shell_.router.saveReplay(ranked_[selected_])) showPopup(std::move(*question));
    }

    void show(View view) {
        if (!(view == View::Race ? hasRival() : hasKeys())) return;
        const SharedPlay play = ranked_[selected_];
        history_.loadReplay(loading_, play, map_, [this, view, play, id = play->id](Result<Replay> replay) {
            if (!replay) return shell_.notices.warn(replay.error().message);
            if (view == View::Race)
                return shell_.screens.push(
                    shell_.router.race(map_, std::move(*replay), play->aside.translated()));
            if (view == View::Replay)
                return shell_.screens.push(shell_.router.replay(map_, std::move(*replay), id));
            Outcome outcome = outcomeOfReplay(map_, *replay, id);
            if (view == View::Results) return shell_.screens.push(shell_.router.results(std::move(outcome)));
            std::vector<SharedPlay> others = otherPlays(*plays_, outcome);
            if (others.empty()) return shell_.notices.tell(tr("scores.no_rival"));
            shell_.screens.push(shell_.router.compare(std::move(outcome), std::move(others)));
        });
    }

    void drawMenu(Ui& ui) override {
        if (plays_ != history_.plays()) list();
        const std::string rate = rateLabel(shell_.preferences.mods().rate);
        std::vector<Hint> hints{
            {Action::NextTab, everyRate_ ? tr("scores.only_rate", rate) : tr("scores.every_rate")},
            {Action::Back, tr("ui.back")}};
        if (!ranked_.empty()) hints.insert(hints.begin() + 1, {Action::Remove, tr("ui.delete")});
        if (hasKeys()) {
            const Hint second =
                hasRival() ? Hint{Action::Race, tr("action.race")} : Hint{Action::Right, tr("results.title")};
            hints.insert(hints.begin(), {{Action::Confirm, tr("action.watch")}, second});
        }
        Box screen = hintBar(ui, controls_, hints);
        ui.text(shell_.preferences.nameOf(map_->chart.info), titleBar(ui, screen, tr("action.scores")),
                kBodyStyle.atRight());
        const Box body = screen.inset(kMargin, 16);
        if (ranked_.empty()) {
            const std::string none = everyRate_ ? tr("select.no_scores") : tr("scores.none_at_rate", rate);
            const Box band = screen.centered(screen.width, 110);
            ui.fill(band, kBackground.faded(0.8));
            return static_cast<void>(ui.text(none, band, kTitleStyle.centered()));
        }
        drawTable(ui, card(ui, body.column(0, 2, kGap),
                           everyRate_ ? tr("scores.at_every_rate") : tr("scores.at_rate", rate)));
        Box right = body.column(1, 2, kGap);
        drawButtons(ui, right.cutBottom(40, kGap));
        drawSelected(ui, right.cutTop(168, kGap));
        drawGraph(ui, right);
    }

    void drawSelected(Ui& ui, Box box) const {
        const PlaySummary& play = ranked_[selected_]->summary;
        const Box counts = box.cutBottom(62, 8);
        ui.slab(counts, kBackground.faded(0.72));
        for (int index = 0; index < kVerdictCount; ++index) {
            const auto each = static_cast<Verdict>(index);
            Box cell = counts.inset(26, 8).column(index, kVerdictCount);
            drawFitted(ui, verdictName(each), cell.cutTop(18), {15, colorOf(each), Weight::Display});
            drawFitted(ui, formatGrouped(play.score.count(each)), cell, kFigureStyle);
        }
        if (const Lamp lamp = lampOf(play.score, play.failed); lamp != Lamp::None)
            tag(ui, box.cutRight(tagWidth(ui, lampName(lamp)), kGap), lampName(lamp), colorOf(lamp));
        drawLargeScore(ui, box, shell_.standings.of(*ranked_[selected_]), kText);
    }

    void drawButtons(Ui& ui, const Box& line) const {
        if (!hasKeys())
            return static_cast<void>(ui.paragraph(tr("replay_file.earlier_version"), line, kNoteStyle));
        std::vector<Hint> buttons{{Action::Confirm, tr("results.replay")},
                                  {Action::Right, tr("results.title")},
                                  {Action::Compare, tr("compare.title")},
                                  {Action::Save, tr("action.save")}};
        if (hasRival()) buttons.push_back({Action::Race, tr("replay_file.race")});
        for (int index = 0; index < std::ssize(buttons); ++index)
            button(ui, line.column(index, static_cast<int>(buttons.size())), buttons[index].label, controls_,
                   buttons[index].action, index == 0 ? ButtonKind::Primary : ButtonKind::Plain);
    }

    // Plays at different rates do not compare, so it keeps to the rate of the selected one.
    void drawGraph(Ui& ui, const Box& box) const {
        const SharedPlay& marked = ranked_[selected_];
        const Rate rate = marked->summary.mods.rate;
        std::vector<SharedPlay> history = ranked_;
        std::erase_if(history, [rate](const SharedPlay& play) {
            return !play->aside.empty() || play->summary.failed || play->summary.mods.rate != rate;
        });
        std::ranges::sort(history, {}, [](const SharedPlay& play) { return play->summary.playedAt; });
        const Box graph = card(ui, box, tr("scores.history", rateLabel(rate)));
        if (history.empty()) ui.text(tr("scores.no_history"), graph, kNoteStyle.centered());
        drawHistory(ui, graph, history, marked, shell_.preferences.settings().accuracyRules);
    }

    void drawTable(Ui& ui, const Box& box) {
        const auto playAt = [this](int index) -> const Play& { return *ranked_[index]; };
        const auto onClick = [this](int index) {
            if (std::exchange(selected_, index) == index) show(View::Results);
        };
        drawScoreList(ui, shell_.standings, box, {count(), selected_, kAccent, playAt, onClick}, firstShown_);
    }

    PlayHistory& history_;
    SharedMap map_;
    std::shared_ptr<const PlayList> plays_;
    std::vector<SharedPlay> ranked_;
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
