#include "app/screens/results/results_screen.h"
#include "app/widgets/error_graphs.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "app/widgets/score_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

std::vector<Hint> ResultsScreen::hints() const {
    std::vector<Hint> hints{
        {Action::Confirm, tr("results.continue")},
        {Action::Retry, tr(outcome_.origin == Outcome::Origin::Played ? "action.retry" : "ui.play")},
        {Action::NextTab, tr("ui.next_page")}};
    if (page_ == Page::Graph) {
        hints.push_back({Action::Left, tr("results.pick_moment"), Action::Right});
        hints.push_back({Action::Watch,
                         cursor_ ? tr("results.watch_from", formatMinutes(*cursor_)) : tr("action.watch")});
    } else if (page_ == Page::Summary && advice_.speaks()) {
        hints.push_back({Action::Advice, tr("action.advice")});
    }
    return hints;
}

void ResultsScreen::drawMenu(Ui& ui) {
    Box screen = hintBar(ui, controls_, hints());
    Box bar = tabRow(ui, titleBar(ui, screen, tr("results.title")), kPages, static_cast<int>(page_),
                     [this](int page) { turnTo(page); });
    const Box body = screen.inset(kMargin, 16);
    if (page_ != Page::Summary) {
        bar.cutRight(ui.text(panel_.shown().accuracy, bar, kFigureStyle.atRight()), 8);
        if (!panel_.shown().rules.empty()) ui.text(panel_.shown().rules, bar, kCaptionStyle.atRight());
    }
    const Box page = body.centered(std::min(body.width, 1180.0), std::min(body.height, 640.0));
    switch (page_) {
        case Page::Summary: return drawSummary(ui, page);
        case Page::Graph: return drawGraph(ui, page);
        case Page::Patterns:
            return drawPatternsPage(ui, page, breakdown_, weakPart() != PlayPart{} ? &weakPart() : nullptr);
        case Page::Timing: return drawTimingPage(ui, page, controls_, analysis_, outcome_.timing);
        case Page::Games: return drawGamesPage(ui, page, *games_);
    }
}

void ResultsScreen::drawSummary(Ui& ui, Box page) {
    const ChartInfo& info = outcome_.map->chart.info;
    page = page.centered(page.width, std::min(page.height, 590.0));
    drawButtons(ui, page.cutBottom(56, 14));
    const Box advice = page.cutBottom(116, 6);
    advice_.draw(ui, advice, controls_);
    const Box machine = page.cutBottom(20, 4);
    if (outcome_.timing && outcome_.timing->judgementsAffected > 0)
        ui.text(outcome_.timing->sentence.translated(), machine, kNoteStyle.in(kWarm).atRight());
    const Box jacket = page.cutLeft(page.height, 36).inset(4);
    jacket_.draw(ui, jacket, shell_.wallpaper,
                 shell_.preferences.inChosenScript(info.title, info.titleUnicode));
    drawHeading(ui, page.cutTop(74, 8));
    panel_.draw(ui, page, elapsedMs_);  // It comes last, since its confetti flies over the rest.
}

void ResultsScreen::drawHeading(Ui& ui, Box box) const {
    const ChartInfo& info = outcome_.map->chart.info;
    const std::string& title = shell_.preferences.inChosenScript(info.title, info.titleUnicode);
    drawFitted(ui, title, box.cutTop(44, 2), {34, kText, Weight::Bold});
    // What was played comes first, so a long artist cannot push it out.
    drawDifficulty(ui, box.cutLeft(difficulty_.inStars ? 78 : 62, 10), difficulty_);
    box.cutLeft(ui.text(info.version, {box.x, box.y, box.width / 2, box.height},
                        {18, difficulty_.color(), Weight::Bold}),
                kGap);
    if (const std::string mods = modsLabel(performance().mods()); !mods.empty())
        box.cutLeft(tag(ui, box, mods, kWarm), 8);
    if (!otherPlayer().empty()) box.cutLeft(tag(ui, box, tr("replay_file.by", otherPlayer()), kPink), 8);
    if (outcome_.osu) box.cutLeft(tag(ui, box, tr("results.from_osu"), kOsuPink), 8);
    ui.text(shell_.preferences.inChosenScript(info.artist, info.artistUnicode), box, kBodyStyle.in(kMuted));
}

void ResultsScreen::drawButtons(Ui& ui, Box line) {
    button(ui, line.cutRight(230, kGap).inset(0, 2), tr("results.continue"), controls_, Action::Confirm,
           ButtonKind::Primary);
    const auto add = [&](const std::string& label, Action action) {
        button(ui, line.cutLeft(std::max(buttonWidth(ui, label), 110.0), 2).inset(0, 7), label, controls_,
               action);
    };
    add(tr(outcome_.origin == Outcome::Origin::Played ? "action.retry" : "ui.play"), Action::Retry);
    add(tr("results.replay"), Action::Watch);
    add(tr("action.practice"), Action::Practice);
    if (!otherPlayer().empty()) {
        add(tr("replay_file.race"), Action::Race);
    } else if (storedPlay()) {
        add(tr("action.save"), Action::Save);
    }
    next_.draw(ui, line.inset(kGap, -2), controls_);
}

void ResultsScreen::drawGraph(Ui& ui, const Box& page) {
    ui.panel(page);
    Box box = page.inset(16, 12);
    Box top = box.cutTop(48, 14);
    drawErrorTiles(ui, top.cutLeft(420), analysis_.errors);
    const auto add = [&](const std::string& label, Action action) {
        button(ui, top.cutRight(buttonWidth(ui, label), 4).inset(0, 7), label, controls_, action);
    };
    if (cursor_) add(tr("editor.menu.here"), Action::Edit);
    if (!rivals_.empty()) add(tr("compare.title"), Action::Compare);
    if (advice_.offersOffset())
        add(tr("results.shift_offset", formatSigned(advice_.advice().lateMs, 0)), Action::ApplyOffset);
    ui.text(tr("results.graph_help"), box.cutBottom(20, 4), kNoteStyle.centered());
    ErrorPlot plot{.judgements = performance().judgements(),
                   .song = song(),
                   .underlined = weakStretches_,
                   .cursor = cursor_,
                   .open = [this](Millis moment) { watchFrom(moment); }};
    if (outcome_.timing && outcome_.timing->judgementsAffected > 0) plot.stalls = outcome_.timing->stalls;
    if (!weakStretches_.empty()) plot.underline = patternColor(*weakPart().pattern);
    drawErrorPlot(ui, box, plot);
}

}  // namespace koolkey
