#include "app/router.h"
#include "app/screens/coach/coach_art.h"
#include "app/screens/select/selected_song.h"
#include "app/services.h"
#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "coach/ladder.h"

namespace koolkey {
namespace {

// The ranks, and the course of the chosen one. Any of them may be tried, so nobody has to climb from the
// foot.
class LadderScreen final : public MenuScreen {
public:
    LadderScreen(Shell& shell, Coach& coach, const SongLibrary& library, MapSyncer& syncer)
        : MenuScreen(shell),
          coach_(coach),
          library_(library),
          song_(shell, syncer),
          thumbnails_(shell.jobs, shell.graphics) {
        coach_.courses().refresh();
    }

    void enter() override {
        song_.restartPreview();
        startDue_ = false;
        // Someone who is back from a course stays at it, unless it has raised their rank.
        const std::optional<std::size_t> highest = coach_.courseRecord().highestRank();
        choose(songs_ && highest == record_.highestRank() ? rank_ : rankToTry());
        for (const Action action : {Action::Back, Action::Courses})
            controls_.on(action, [this] { shell_.screens.pop(); });
        controls_.on(Action::Confirm, [this] { start(); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
        controls_.on(Action::First, [this] { choose(kRanks.size() - 1); });
        controls_.on(Action::Last, [this] { choose(0); });
    }

    void onWheel(int steps) override {
        choose(static_cast<std::size_t>(
            std::clamp(static_cast<int>(rank_) - steps, 0, static_cast<int>(kRanks.size()) - 1)));
    }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        song_.restartPreview();
    }

    void update() override {
        song_.update();
        const bool newSongs = songs_ != library_.songs() && !library_.progress().scanning;
        if (newSongs || record_ != coach_.courseRecord()) choose(rank_);
    }

    std::string title() const override { return tr("ladder.title"); }

private:
    struct ChosenCourse {
        std::size_t rank = 0;
        std::shared_ptr<const SongList> songs;
        std::optional<Course> course;
    };

    // It is the next above the highest pass or, before any, the highest that the level makes likely.
    std::size_t rankToTry() const {
        if (const auto highest = coach_.courseRecord().highestRank())
            return std::min(*highest + 1, kRanks.size() - 1);
        std::size_t rank = 0;
        while (rank + 1 < kRanks.size() && kRanks[rank + 1].rating <= coach_.levelFor().value_or(0)) ++rank;
        return rank;
    }

    // The last course shows until the new one has been chosen.
    void choose(std::size_t rank) {
        rank_ = rank;
        songs_ = library_.songs();
        record_ = coach_.courseRecord();
        const auto work = [coach = coach_.snapshot(), rank](Job&) {
            return ChosenCourse{rank, coach.songs, coach.courseOf(rank)};
        };
        loading_.replace(work, [this](ChosenCourse shown) {
            shown_ = std::move(shown);
            if (shown_->course) {
                const SongList::Place last = *shown_->songs->find(shown_->course->maps.back().map);
                song_.select(last.set, last.map);
            }
            if (std::exchange(startDue_, false)) start();
        });
        redraw();
    }

    void start() {
        startDue_ = loading_.busy();
        if (startDue_ || !shown_ || !shown_->course) return;
        // A kept map that has not been listed yet would be replaced for good.
        const std::vector<CourseMap> kept = record_.keptMaps(shown_->rank);
        const bool unlisted = !kept.empty() && kept != shown_->course->maps &&
                              (library_.progress().scanning || shown_->songs != library_.songs());
        if (unlisted || coach_.courses().reading() || record_ != coach_.courseRecord())
            return shell_.notices.tell(tr("ladder.still_scanning"));
        shell_.screens.push(shell_.router.course(*shown_->course));
    }

    double wallpaperDim() const override { return 0.62; }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Confirm, tr("course.start")},
                              {Action::Up, tr("ladder.choose"), Action::Down},
                              {Action::Back, tr("ui.back")}});
        titleBar(ui, screen, title());
        Box body = screen.inset(kMargin, 16);
        body = body.centered(std::min(body.width, 1240.0), std::min(body.height, 640.0));
        drawRulesNote(ui, body, shell_.preferences.settings());
        drawRungs(ui, body.cutLeft(310, 20));
        if (shown_) drawCourse(ui, body, *shown_);
    }

    void drawRungs(Ui& ui, Box box) {
        const double height = box.height / kRanks.size();
        for (std::size_t rank = 0; rank < kRanks.size(); ++rank) {
            Box rung = box.cutBottom(height).inset(0, 2);
            // The ladder leans as the lettering does.
            rung.cutLeft(6.5 * static_cast<double>(rank));
            const Box rating = rung.cutLeft(40, 8);
            rung = rung.cutLeft(170);
            const bool hovered = ui.clickable(rung, [this, rank] { choose(rank); });
            if (rank == rank_ || hovered) ui.slab(rung.inset(-4, -3), rank == rank_ ? kText : kLine);
            drawRankSlab(ui, rung, rank, record_.passCount(rank) > 0);
            ui.text(ratingText(kRanks[rank].rating), rating,
                    kNoteStyle.in(rank == rank_ ? kText : kMuted).atRight());
        }
    }

    void drawCourse(Ui& ui, Box box, const ChosenCourse& shown) {
        const Rank& rank = kRanks[shown.rank];
        drawFitted(ui, tr(rank.name), box.cutTop(84), {72, colorOfRank(shown.rank), Weight::Display});
        box.cutTop(ui.paragraph(tr("ladder.goal", rank.accuracy, ratingText(rank.rating)), box,
                                {18, kText, Weight::Semibold}),
                   16);
        if (!shown.course) {
            ui.paragraph(tr("ladder.no_maps"), box, kBodyStyle.in(kWarm));
            return;
        }
        Box foot = box.cutBottom(66, 16);
        button(ui, foot.cutRight(230, 20).inset(4, 5), tr("course.start"), controls_, Action::Confirm,
               ButtonKind::Primary);
        if (const CourseEntry* pass = record_.bestPass(*shown.course))
            drawFitted(ui, tr("course.best_pass", accuracyText(pass->accuracy()), dayText(pass->date)),
                       foot.cutTop(26), kStrongStyle.in(kAccent));
        ui.paragraph(tr(record_.keptMaps(shown.rank).empty() ? "ladder.will_keep" : "ladder.kept"), foot,
                     kNoteStyle);
        for (std::size_t i = 0; i < shown.course->maps.size(); ++i) {
            const auto [key, rate] = shown.course->maps[i];
            const SongList::Place place = *shown.songs->find(key);
            const Box frame = box.column(static_cast<int>(i), static_cast<int>(kMapsOfRank), 10);
            drawFitted(ui, expectedAccuracyText(coach_, *place.map, rate),
                       drawCourseMap(ui, frame, thumbnails_, shell_.preferences, place, rate),
                       kNoteStyle.in(kAccent));
        }
    }

    Coach& coach_;
    const SongLibrary& library_;
    SelectedSong song_;
    Thumbnails thumbnails_;
    std::size_t rank_ = 0;
    // The latest course was asked for with these two.
    std::shared_ptr<const SongList> songs_;
    CourseRecord record_;
    std::optional<ChosenCourse> shown_;
    bool startDue_ = false;  // The key came before the course.
};

}  // namespace

std::unique_ptr<Screen> Router::ladder() {
    return std::make_unique<LadderScreen>(shell_, app_.coach, app_.library, app_.syncer);
}

}  // namespace koolkey
