#include "app/router.h"
#include "app/screens/results/part_rows.h"
#include "app/services.h"
#include "app/widgets/error_graphs.h"
#include "app/widgets/grades.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "play/comparison.h"
#include "store/osu/osr.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr Color kThisPlayColor = kAccent;
constexpr Color kOtherPlayColor = kWarm;

// One play beside another of the same map, which the player picks from a list.
class CompareScreen final : public MenuScreen {
public:
    CompareScreen(Shell& shell, const PlayHistory& history, Outcome outcome, std::vector<SharedPlay> others)
        : MenuScreen(shell), history_(history), outcome_(std::move(outcome)), others_(std::move(others)) {
        ours_ = breakDownPlay(placeAlike(outcome_.performance));
    }

    void enter() override {
        compareWith(selected_);
        for (const Action action : {Action::Back, Action::Confirm})
            controls_.on(action, [this] { shell_.screens.pop(); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
    }

    void onWheel(int steps) override {
        const int wanted = std::clamp(selected_ + steps, 0, count() - 1);
        if (wanted != selected_) compareWith(wanted);
    }

    std::string title() const override {
        return tr("compare.window", shown_.accuracy, shell_.standings.of(*others_[selected_]).accuracy);
    }

private:
    struct Other {
        PlayBreakdown breakdown;
        PlayComparison comparison;
    };

    int count() const { return static_cast<int>(others_.size()); }

    // By the map's own patterns, so that a row means the same notes in both plays, whatever their mods.
    std::vector<PlacedJudgement> placeAlike(const Performance& play) const {
        Mods mods = play.mods();
        mods.rate = {};
        return placeJudgements(applyMods(outcome_.map->chart, mods), patterns_, play.judgements());
    }

    void compareWith(int index) {
        selected_ = index;
        history_.loadReplay(loading_, others_[index], outcome_.map, [this](const Result<Replay>& replay) {
            other_.reset();
            if (!replay) return shell_.notices.warn(replay.error().message);
            const Chart& map = outcome_.map->chart;
            const JudgedPlay play =
                judgeRecordedPlay(map, replay->summary.mods, alignedWith(*replay, map).edges);
            other_ = {breakDownPlay(placeAlike(play.performance)),
                      comparePlays(map, outcome_.performance, play.performance)};
        });
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(
            ui, controls_, {{Action::Up, tr("compare.choose"), Action::Down}, {Action::Back, tr("ui.back")}});
        ui.text(shell_.preferences.nameOf(outcome_.map->chart.info),
                titleBar(ui, screen, tr("compare.title")), kBodyStyle.atRight());
        Box body = screen.inset(kMargin, 16);
        const Box duel = body.cutTop(104, kGap);
        drawSide(ui, duel.column(0, 2, kGap), tr("compare.this_play"), shown_, kThisPlayColor,
                 {.mods = outcome_.performance.mods(), .score = outcome_.performance.score()},
                 outcome_.osu != nullptr);
        const Play& other = *others_[selected_];
        drawSide(ui, duel.column(1, 2, kGap), tr("compare.other_play"), shell_.standings.of(other),
                 kOtherPlayColor, other.summary, other.summary.fromOsu);
        Box plays = body.cutLeft(400, kGap);
        const Box gains = plays.cutBottom(216, kGap);
        drawOthers(ui, card(ui, plays, tr("compare.choose")));
        if (!other_) return;
        drawGains(ui, card(ui, gains, tr("compare.gains")), other_->comparison);
        drawTable(ui, body);
    }

    static void drawSide(Ui& ui, const Box& frame, const std::string& name, const ShownScore& shown,
                         Color color, const PlaySummary& play, bool fromOsu) {
        ui.slab(frame, kBackground.mixed(color, 0.14).faded(0.9));
        Box box = frame.inset(34, 12);
        Box notes = box.cutRight(box.width * 0.34, 8);
        drawFitted(ui, name, notes.cutTop(26), kStrongStyle.in(color).atRight());
        drawFitted(ui, formatGrouped(play.score.total), notes.cutTop(30), kFigureStyle.atRight());
        drawFitted(ui, modsLabel(play.mods) + (fromOsu ? ' ' + tr("results.from_osu") : ""), notes,
                   kCaptionStyle.in(kWarm).atRight());
        drawLargeScore(ui, box, shown, color);
    }

    void drawOthers(Ui& ui, const Box& box) {
        const auto playAt = [this](int index) -> const Play& { return *others_[index]; };
        const auto onClick = [this](int index) { compareWith(index); };
        drawScoreList(ui, shell_.standings, box, {count(), selected_, kOtherPlayColor, playAt, onClick},
                      firstShown_);
    }

    static void drawGains(Ui& ui, Box box, const PlayComparison& comparison) {
        const auto say = [&ui](const Box& line, const char* gained, const char* nowhere, const auto& gain,
                               Color color) {
            const std::string text = gain ? tr(gained, formatFixed(gain->accuracy, 2),
                                               formatMinutes(gain->span.from), formatMinutes(gain->span.to))
                                          : tr(nowhere);
            drawFitted(ui, text, line, kNoteStyle.in(color));
        };
        say(box.cutTop(20, 6), "compare.this_gained", "compare.this_nowhere", comparison.firstGain,
            kThisPlayColor);
        say(box.cutBottom(20, 4), "compare.other_gained", "compare.other_nowhere", comparison.secondGain,
            kOtherPlayColor);
        drawTimeAxis(ui, box.cutBottom(16, 2), comparison.song);
        ui.fill(box, kBackground.faded(0.6));
        ui.fill(box.centered(box.width, 1), kMuted.faded(0.5));
        const auto [least, most] = std::ranges::minmax(comparison.leads);
        const int slices = static_cast<int>(comparison.leads.size());
        for (int slice = 0; slice < slices; ++slice) {
            const double lead = comparison.leads[slice];
            if (lead == 0) continue;
            const Box column = box.column(slice, slices, 1);
            const double height = (box.height / 2 - 3) * std::abs(lead) / std::max(most, -least);
            ui.fill({column.x, box.centerY() - (lead > 0 ? height : 0), column.width, height},
                    lead > 0 ? kThisPlayColor : kOtherPlayColor);
        }
    }

    static Box cutFigures(Box& row) { return row.cutRight(4 * 84); }

    // A line for each play, and by how much the more accurate one leads.
    static void drawPair(Ui& ui, const Box& cells, const PartFigures& ours, const PartFigures& theirs) {
        const bool both = ours.score.judged() > 0 && theirs.score.judged() > 0;
        const double lead = both ? ours.score.accuracy() - theirs.score.accuracy() : 0;
        Box lines = cells.centered(cells.width, 38);
        for (const auto& [figures, ahead, color] :
             {std::tuple{&ours, lead, kThisPlayColor}, std::tuple{&theirs, -lead, kOtherPlayColor}}) {
            const Box line = lines.cutTop(19);
            const auto texts = figureTexts(figures->score, figures->errors);
            for (int column = 0; column < std::ssize(texts); ++column)
                ui.text(texts[column], line.column(column, 4), kNoteStyle.in(color).atRight());
            if (ahead >= 0.005)
                ui.text(formatSigned(ahead, 2) + '%', line.column(3, 4),
                        {14, color, Weight::Bold, Align::Right});
        }
    }

    void drawTable(Ui& ui, const Box& frame) const {
        Box table = card(ui, frame, tr("compare.table"));
        Box heads = frame.inset(16, 12).cutTop(18);
        heads = cutFigures(heads);
        constexpr std::array kHeads{"figures.accuracy", "figures.mean", "figures.deviation", "compare.lead"};
        for (int column = 0; column < std::ssize(kHeads); ++column)
            ui.text(tr(kHeads[column]), heads.column(column, 4),
                    shrunkToFit(ui, tr(kHeads[column]), heads.width / 4 - 4, kCaptionStyle.atRight()));

        const PlayBreakdown& theirs = other_->breakdown;
        const auto present = std::ranges::count_if(patterns_.share, [](float share) { return share > 0; });
        const double height = std::min(table.height / static_cast<double>(present + 3), 64.0);
        const auto nextRow = [&](const PartFigures& first, const PartFigures& second) {
            Box row = table.cutTop(height);
            ui.fill({row.x, row.y, row.width, 1}, kRaised);
            drawPair(ui, cutFigures(row), first, second);
            return row;
        };
        ui.text(tr("compare.whole"), nextRow(ours_.whole.both, theirs.whole.both), kHeadingStyle);
        for (const Hand hand : kHands)
            drawRowName(ui, nextRow(ours_.whole.of(hand), theirs.whole.of(hand)), hand);
        for (const Pattern pattern : kPatterns) {
            const HandFigures* first = ours_.of(pattern);
            const HandFigures* second = theirs.of(pattern);
            if (!first && !second) continue;
            drawRowName(ui,
                        nextRow(first ? first->both : PartFigures{}, second ? second->both : PartFigures{}),
                        pattern);
        }
    }

    const PlayHistory& history_;
    Outcome outcome_;
    ShownScore shown_ = shell_.standings.of(outcome_);
    std::vector<SharedPlay> others_;
    ChartPatterns patterns_ = findPatterns(outcome_.map->chart);
    PlayBreakdown ours_;
    std::optional<Other> other_;  // None if its replay cannot be read.
    int selected_ = 0;
    int firstShown_ = 0;
};

}  // namespace

std::unique_ptr<Screen> Router::compare(Outcome outcome, std::vector<SharedPlay> others) {
    return std::make_unique<CompareScreen>(shell_, app_.history, std::move(outcome), std::move(others));
}

}  // namespace koolkey
