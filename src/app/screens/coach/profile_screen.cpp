#include "app/router.h"
#include "app/screens/coach/coach_art.h"
#include "app/screens/coach/next_play.h"
#include "app/screens/coach/play_log.h"
#include "app/screens/coach/skill_chart.h"
#include "app/screens/coach/suggestion_list.h"
#include "app/services.h"
#include "app/widgets/dates.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "coach/drill_places.h"
#include "play/finding.h"

namespace koolkey {
namespace {

// The profile: a page each for the skills, what to play next, and the plays.
class ProfileScreen final : public MenuScreen {
public:
    ProfileScreen(Shell& shell, Coach& coach, PlayHistory& history, SongLibrary& library,
                  Selection& selection, MapSyncer& syncer)
        : MenuScreen(shell),
          coach_(coach),
          history_(history),
          library_(library),
          suggestions_({shell, coach, library, selection, loading_}, syncer) {
        history_.refresh();
    }

    void enter() override {
        if (std::exchange(enteredBefore_, true)) shell_.sound.releaseFiles();
        suggestions_.restartPreview();
        takeReport(false);
        bindPage();
    }

    void onWheel(int steps) override {
        if (page_ == Page::Plays) return log().move(steps);
        if (page_ == Page::Next) return suggestions_.move(steps);
        constexpr int kCount = kPatternCount;
        pattern_ = kPatterns[(patternIndex(chosenPattern()) + kCount + steps % kCount) % kCount];
    }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        suggestions_.restartPreview();
    }

    void update() override {
        suggestions_.update();
        // A scan brings a new list twice a second, which would keep changing the suggestions.
        const bool newSongs = songs_ != library_.songs() && !library_.progress().scanning;
        if (newSongs || (coach_.report() && report_ != coach_.report())) takeReport(true);
    }

    std::string title() const override { return tr("profile.title"); }

private:
    enum class Page { Skills, Next, Plays };
    static constexpr std::array<std::string_view, 3> kPages{"profile.page.skills", "profile.page.next",
                                                            "profile.page.plays"};

    void takeReport(bool keepChoice) {
        songs_ = library_.songs();
        suggestions_.renew(keepChoice);
        if (coach_.report()) report_ = coach_.report();
        if (log_) {
            const PlayLog earlier = std::move(*log_);
            log_.reset();
            log().follow(earlier);
        }
        shell_.ui.forgetClickables();
        redraw();
    }

    // Made when it is first needed, since it asks the calendar about every day.
    PlayLog& log() {
        return log_ ? *log_ : log_.emplace(report_, [this] { openChosenPlay(false); });
    }

    Pattern chosenPattern() const {
        const auto figureOf = [this](Pattern each) { return report_->skills.of[patternIndex(each)].plays; };
        return pattern_.value_or(
            report_->weakestPattern().value_or(std::ranges::max(kPatterns, {}, figureOf)));
    }

    void turnTo(int page) {
        constexpr int kCount = static_cast<int>(kPages.size());
        page_ = static_cast<Page>((page + kCount) % kCount);
        suggestions_.showAll(page_ == Page::Next);
        bindPage();
    }

    void bindPage() {
        controls_.clear();
        shell_.ui.forgetClickables();
        for (const Action action : {Action::Back, Action::Profile})
            controls_.on(action, [this] { shell_.screens.pop(); });
        controls_.on(Action::NextTab, [this] { turnTo(static_cast<int>(page_) + 1); });
        controls_.on(Action::PreviousTab, [this] { turnTo(static_cast<int>(page_) - 1); });
        controls_.on(Action::Courses, [this] { shell_.screens.push(shell_.router.ladder()); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        if (page_ == Page::Plays) return bindLog();
        for (const Action action : {Action::Confirm, Action::NextSuggestion})
            controls_.on(action, [this] { suggestions_.confirm(); });
        if (page_ == Page::Skills) bindSkills();
    }

    void bindSkills() {
        controls_.onRepeated(Action::Left, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Right, [this] { onWheel(1); });
        controls_.on(Action::Drill, [this] { drill({chosenPattern()}); });
        controls_.on(Action::Advice, [this] {
            if (report_->habit) return drill(report_->habit->part);
            report_->weakness ? drill({report_->weakness->pattern}) : suggestions_.confirm();
        });
    }

    void bindLog() {
        constexpr int kAllPlays = 100'000'000;
        controls_.on(Action::Watch, [this] { openChosenPlay(true); });
        controls_.on(Action::Confirm, [this] { openChosenPlay(false); });
        controls_.on(Action::Left, [this] { log().chooseBests(false); });
        controls_.on(Action::Right, [this] { log().chooseBests(true); });
        controls_.onRepeated(Action::PageUp, [this] { log().moveByDays(-1); });
        controls_.onRepeated(Action::PageDown, [this] { log().moveByDays(1); });
        controls_.on(Action::First, [this] { log().move(-kAllPlays); });
        controls_.on(Action::Last, [this] { log().move(kAllPlays); });
    }

    void drill(const PlayPart& part) {
        for (const SharedPlay& play : playsWithPart(report_->plays, part)) {
            if (!library_.songs()->find(play->summary.map)) continue;
            return library_.load(loading_, play->summary.map,
                                 [this, part, mods = play->summary.mods](const Result<SharedMap>& map) {
                                     if (!map) return shell_.notices.warn(map.error().message);
                                     if (const auto section = fullestSection((*map)->chart, mods, part))
                                         shell_.screens.push(shell_.router.drill(*map, mods, *section, part));
                                 });
        }
        shell_.notices.tell(tr("profile.nothing_to_drill"));
    }

    void openChosenPlay(bool watch) {
        if (!log().chosen()) return;
        const auto play = std::make_shared<const Play>(*log().chosen());
        library_.load(loading_, play->summary.map, [this, play, watch](const Result<SharedMap>& map) {
            if (!map) return shell_.notices.warn(map.error().message);
            history_.loadReplay(
                loading_, play, *map, [this, map = *map, id = play->id, watch](const Result<Replay>& replay) {
                    if (!replay) return shell_.notices.warn(replay.error().message);
                    shell_.screens.push(watch ? shell_.router.replay(map, *replay, id)
                                              : shell_.router.results(outcomeOfReplay(map, *replay, id)));
                });
        });
    }

    std::vector<Hint> hints() {
        const Hint turn{Action::NextTab, tr("profile.next_page")};
        const Hint back{Action::Back, tr("ui.back")};
        const Hint play{Action::Confirm, tr("ui.play")};
        if (page_ == Page::Next) return {play, {Action::Up, tr("ui.select"), Action::Down}, turn, back};
        if (page_ == Page::Skills) {
            return {play,
                    {Action::Left, tr("profile.choose_pattern"), Action::Right},
                    {Action::Drill, tr("profile.drill_pattern")},
                    turn,
                    back};
        }
        std::vector<Hint> all{{Action::Left, tr("profile.choose_list"), Action::Right},
                              turn,
                              back,
                              {Action::PageUp, tr("profile.choose_day"), Action::PageDown}};
        if (log().chosen() && library_.songs()->find(log().chosen()->summary.map)) {
            all.insert(all.begin(),
                       {{Action::Confirm, tr("profile.open_results")}, {Action::Watch, tr("action.watch")}});
        }
        return all;
    }

    double wallpaperDim() const override { return 0.76; }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_, hints());
        drawStatus(ui, tabRow(ui, titleBar(ui, screen, title()), kPages, static_cast<int>(page_),
                              [this](int page) { turnTo(page); }));
        Box body = screen.inset(kMargin, 16);
        body = body.centered(std::min(body.width, 1240.0), std::min(body.height, 680.0));
        if (!coach_.report()) return;
        drawRulesNote(ui, body, shell_.preferences.settings());
        if (page_ == Page::Plays) return log().draw(ui, body);
        if (page_ == Page::Next) return suggestions_.draw(ui, body);
        suggestions_.draw(ui, body.cutBottom(80, kGap));
        drawStanding(ui, body.cutLeft(260));
        drawSkillDetails(ui, body.cutRight(290), *report_, chosenPattern(), controls_);
        drawSkillWeb(ui, body.inset(8, 0), *report_, chosenPattern(),
                     [this](Pattern pattern) { pattern_ = pattern; });
    }

    void drawStanding(Ui& ui, Box box) const {
        const Skills& skills = report_->skills;
        const auto say = [&](const std::string& text, const Style& style) {
            box.cutTop(ui.paragraph(text, box, style), 8);
        };
        ui.text(tr("profile.level"), box.cutTop(26), kFigureStyle.in(kAccent));
        drawFitted(ui, skills.level ? ratingText(*skills.level) : "?", box.cutTop(90),
                   {84, kText, Weight::Display});
        say(tr(skills.level ? "profile.level_means" : "profile.level_unknown"), kNoteStyle);
        if (skills.fall) say(fallSentence(*skills.fall).translated(), kNoteStyle.in(kWarm));

        box.cutTop(6);
        const Box ladder = box.cutTop(48, 8).cutLeft(230);
        if (const std::optional<std::size_t> rank = coach_.courseRecord().highestRank()) {
            drawRankSlab(ui, ladder, *rank,
                         !ui.clickable(ladder, [this] { controls_.press(Action::Courses); }));
            say(tr("profile.rank_passed", dayText(coach_.courseRecord().bestPass({.rank = rank})->date)),
                kNoteStyle);
        } else {
            button(ui, ladder, tr("profile.earn_rank"), controls_, Action::Courses);
        }

        box.cutTop(10);
        if (!report_->habit && !report_->weakness) {
            if (skills.level) say(tr("profile.no_weakness"), kNoteStyle);
            return;
        }
        const Message finding = report_->habit
                                    ? habitSentence(*report_->habit)
                                    : msg("profile.weakest", patternWord(report_->weakness->pattern));
        say(finding.translated(), kStrongStyle.in(kWarm));
        button(ui, box.cutTop(38).cutLeft(170), tr("advice.button.drill"), controls_, Action::Advice,
               ButtonKind::Lit);
    }

    void drawStatus(Ui& ui, Box box) const {
        const JobProgress progress = coach_.progress();
        const Style busy = kNoteStyle.in(kAccent).atRight();
        if (progress.total > 0) {
            const bool osu = history_.work() == PlayHistory::Work::ReadingOsu;
            progressBar(ui, box.cutRight(120, kGap).centered(120, 8), progress.share());
            drawFitted(ui,
                       tr(osu ? "profile.reading_osu" : "profile.studying", formatGrouped(progress.done),
                          formatGrouped(progress.total)),
                       box, busy);
        } else if (coach_.working() && report_->plays.empty()) {
            ui.text(tr("profile.looking"), box, busy);
        } else {
            const std::string plays = formatGrouped(std::ssize(report_->plays));
            const int lacking = report_->playsWithoutMap;
            ui.text(lacking > 0 ? tr("profile.plays_lacking", plays, formatGrouped(lacking))
                                : tr("profile.plays", plays),
                    box, kNoteStyle.atRight());
        }
    }

    Coach& coach_;
    PlayHistory& history_;
    SongLibrary& library_;
    std::shared_ptr<const CoachReport> report_ = std::make_shared<const CoachReport>();
    std::shared_ptr<const SongList> songs_;
    SuggestionList suggestions_;
    std::optional<PlayLog> log_;
    std::optional<Pattern> pattern_;
    Page page_ = Page::Skills;
    bool enteredBefore_ = false;
};

}  // namespace

std::unique_ptr<Screen> Router::profile() {
    return std::make_unique<ProfileScreen>(shell_, app_.coach, app_.history, app_.library, app_.selection,
                                           app_.syncer);
}

}  // namespace koolkey
