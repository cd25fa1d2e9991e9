#include "app/router.h"
#include "app/screens/coach/advice_card.h"
#include "app/screens/coach/next_play.h"
#include "app/screens/coach/play_log.h"
#include "app/screens/coach/skill_cards.h"
#include "app/services.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "coach/drill_places.h"

namespace koolkey {
namespace {

// The profile: on one page the skills and what to play next, and on the other the plays.
class ProfileScreen final : public MenuScreen {
public:
    ProfileScreen(Shell& shell, Coach& coach, PlayHistory& history, SongLibrary& library,
                  Selection& selection, MapSyncer& syncer)
        : MenuScreen(shell),
          coach_(coach),
          history_(history),
          library_(library),
          advice_({shell, coach, library, selection, loading_}, syncer) {
        history_.refresh();
    }

    void enter() override {
        if (std::exchange(enteredBefore_, true)) shell_.sound.releaseFiles();
        advice_.restartPreview();
        takeReport(false);
        bindPage();
    }

    void onWheel(int steps) override { onLog_ ? log().move(steps) : advice_.move(steps); }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        advice_.restartPreview();
    }

    void update() override {
        advice_.update();
        // A scan brings a new list twice a second, which would keep changing the suggestions.
        const bool newSongs = songs_ != library_.songs() && !library_.progress().scanning;
        if (newSongs || (coach_.report() && report_ != coach_.report())) takeReport(true);
    }

    std::string title() const override { return "Profile"; }

private:
    void takeReport(bool keepChoice) {
        songs_ = library_.songs();
        advice_.renew(keepChoice);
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

    void turnTo(bool log) {
        onLog_ = log;
        bindPage();
    }

    void bindPage() {
        controls_.clear();
        shell_.ui.forgetClickables();
        for (const Action action : {Action::Back, Action::Profile})
            controls_.on(action, [this] { shell_.screens.pop(); });
        for (const Action action : {Action::NextTab, Action::PreviousTab})
            controls_.on(action, [this] { turnTo(!onLog_); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        onLog_ ? bindLog() : bindSkills();
    }

    void bindSkills() {
        controls_.on(Action::Confirm, [this] { advice_.playChosen(); });
        controls_.on(Action::Drill,
                     [this] { report_->habit ? drill(report_->habit->part) : drillWeakness(); });
        controls_.on(Action::Practice, [this] { drillWeakness(); });
        controls_.on(Action::Random, [this] {
            coach_.shuffle();
            takeReport(false);
        });
        for (const Action action : {Action::Left, Action::Right}) {
            controls_.onRepeated(action, [this, step = action == Action::Left ? kPatternCount - 1 : 1] {
                pattern_ = kPatterns[(patternIndex(chosenPattern()) + step) % kPatternCount];
            });
        }
    }

    void bindLog() {
        constexpr int kAllPlays = 100'000'000;
        controls_.on(Action::Confirm, [this] { openChosenPlay(true); });
        controls_.on(Action::Scores, [this] { openChosenPlay(false); });
        controls_.on(Action::Left, [this] { log().chooseBests(false); });
        controls_.on(Action::Right, [this] { log().chooseBests(true); });
        controls_.onRepeated(Action::PageUp, [this] { log().moveByDays(-1); });
        controls_.onRepeated(Action::PageDown, [this] { log().moveByDays(1); });
        controls_.on(Action::First, [this] { log().move(-kAllPlays); });
        controls_.on(Action::Last, [this] { log().move(kAllPlays); });
    }

    void drillWeakness() {
        if (report_->weakness) drill({.pattern = report_->weakness->pattern});
    }

    void drill(const PlayPart& part) {
        for (const SharedPlay& play : playsWithPart(report_->plays, part)) {
            if (!library_.songs()->find(play->summary.map)) continue;
            return library_.load(loading_, play->summary.map,
                                 [this, part, mods = play->summary.mods](const Result<SharedMap>& map) {
                                     if (!map) return shell_.notices.warn(map.error().message);
                                     if (const auto section = fullestSection((*map)->chart, mods, part))
                                         shell_.screens.push(shell_.router.drill(*map, mods, *section));
                                 });
        }
        shell_.notices.tell("The maps that showed it are no longer among your songs.");
    }

    void openChosenPlay(bool watch) {
        if (!log().chosen()) return;
        const auto play = std::make_shared<const Play>(*log().chosen());
        library_.load(loading_, play->summary.map, [this, play, watch](const Result<SharedMap>& map) {
            if (!map) return shell_.notices.warn(map.error().message);
            history_.loadReplay(
                loading_, play, [this, map = *map, id = play->id, watch](const Result<Replay>& replay) {
                    if (!replay) return shell_.notices.warn(replay.error().message);
                    shell_.screens.push(watch ? shell_.router.replay(map, *replay, id)
                                              : shell_.router.results(outcomeOfReplay(map, *replay, id)));
                });
        });
    }

    std::vector<Hint> hints() const {
        if (onLog_) {
            return {{Action::Confirm, "Watch the replay"},
                    {Action::Scores, "Results"},
                    {Action::Up, "Choose", Action::Down},
                    {Action::PageUp, "Day", Action::PageDown},
                    {Action::Left, "Plays, bests", Action::Right},
                    {Action::NextTab, "Skills"},
                    {Action::Back, "Back"}};
        }
        return {{Action::Confirm, "Play"},       {Action::Up, "Choose", Action::Down},
                {Action::Random, "Other maps"},  {Action::Left, "Graph", Action::Right},
                {Action::NextTab, "Your plays"}, {Action::Back, "Back"}};
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_, hints());
        constexpr std::array<std::string_view, 2> kPages{"Skills", "Plays"};
        drawStatus(ui, tabRow(ui, titleBar(ui, screen, "Profile"), kPages, onLog_ ? 1 : 0,
                              [this](int page) { turnTo(page == 1); }));
        Box body = screen.inset(kMargin, 16);
        if (!coach_.report()) return;
        if (onLog_) return log().draw(ui, body);

        Box left = body.cutLeft(body.width * 0.55, kGap);
        drawSkills(ui, left.cutTop(std::min(left.height * 0.7, 480.0), kGap), *report_, chosenPattern(),
                   [this](Pattern pattern) { pattern_ = pattern; });
        drawSkillCourse(ui, left, report_->skills, chosenPattern());
        drawFindings(ui, body.cutTop(findingsHeight(*report_), kGap), *report_, controls_,
                     coach_.progress().total > 0);
        advice_.draw(ui, body);
    }

    void drawStatus(Ui& ui, Box box) const {
        const JobProgress progress = coach_.progress();
        const Style busy = kNoteStyle.in(kAccent).atRight();
        if (progress.total > 0) {
            const bool osu = history_.work() == PlayHistory::Work::ReadingOsu;
            progressBar(ui, box.cutRight(160, kGap).centered(160, 8), progress.share());
            ui.text((osu ? "Reading your osu! plays: " : "Studying your plays: ") +
                        formatGrouped(progress.done) + " of " + formatGrouped(progress.total),
                    box, busy);
        } else if (coach_.working() && report_->plays.empty()) {
            ui.text("Looking for your plays", box, busy);
        } else {
            if (const std::optional<double> level = report_->skills.level) {
                box.cutRight(ui.text(ratingText(*level), box, Style{26, kAccent, Weight::Bold}.atRight()), 8);
                box.cutRight(ui.text("LEVEL", box, kCaptionStyle.atRight()), 2 * kGap);
            }
            const int lacking = report_->playsWithoutMap;
            ui.text(countText(std::ssize(report_->plays), "play") +
                        (lacking > 0 ? ", " + formatGrouped(lacking) + " without their map" : ""),
                    box, kNoteStyle.atRight());
        }
    }

    Coach& coach_;
    PlayHistory& history_;
    SongLibrary& library_;
    std::shared_ptr<const CoachReport> report_ = std::make_shared<const CoachReport>();
    std::shared_ptr<const SongList> songs_;
    AdviceCard advice_;
    std::optional<PlayLog> log_;
    std::optional<Pattern> pattern_;
    bool onLog_ = false;
    bool enteredBefore_ = false;
};

}  // namespace

std::unique_ptr<Screen> Router::profile() {
    return std::make_unique<ProfileScreen>(shell_, app_.coach, app_.history, app_.library, app_.selection,
                                           app_.syncer);
}

}  // namespace koolkey
