#include <cmath>
#include <tuple>
#include "app/router.h"
#include "app/screens/coach/coach_art.h"
#include "app/screens/select/selected_song.h"
#include "app/services.h"
#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "base/date.h"
#include "coach/ladder.h"

namespace koolkey {
namespace {

// It lies under the plays of a course, and shows how that stands before, between and after them.
class CourseScreen final : public MenuScreen {
public:
    CourseScreen(Shell& shell, Coach& coach, SongLibrary& library, MapSyncer& syncer, Course course)
        : MenuScreen(shell),
          coach_(coach),
          library_(library),
          songs_(library.songs()),
          song_(shell, syncer),
          thumbnails_(shell.jobs, shell.graphics),
          run_(std::make_shared<CourseRun>(std::move(course))) {}

    void enter() override {
        // Otherwise a map that goes badly could be begun again with the life that it began with.
        if (std::exchange(playing_, std::nullopt) == run_->scores().size()) run_->leave();
        shell_.sound.releaseFiles();
        song_.restartPreview();
        selectSong();
        if (run_->state() == CourseRun::State::Passed) shell_.menuSounds.ask(MenuSound::PersonalBest);
        controls_.on(Action::Back, [this] { leave(); });
        controls_.on(Action::Confirm, [this] { going() ? playNext() : shell_.screens.pop(); });
        if (!going()) controls_.on(Action::Retry, [this] { tryAgain(); });
        // The ladder has shown the maps already.
        if (!std::exchange(enteredBefore_, true) && course().rank) playNext();
    }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        song_.restartPreview();
    }

    void update() override { song_.update(); }
    bool busy() const override { return going() && !run_->scores().empty(); }
    std::string title() const override { return tr("course.window", name()); }

private:
    const Course& course() const { return run_->course(); }
    bool going() const { return run_->state() == CourseRun::State::Going; }
    std::string name() const { return course().rank ? tr(kRanks[*course().rank].name) : course().collection; }

    void selectSong() {
        const std::size_t shown = std::min(run_->scores().size(), course().maps.size() - 1);
        if (const auto place = songs_->find(course().maps[shown].map)) song_.select(place->set, place->map);
    }

    void playNext() {
        library_.load(loading_, run_->nextMap().map, [this](const Result<SharedMap>& map) {
            if (!map) return shell_.notices.warn(map.error().message);
            coach_.courses().noteBegun(course(), dateNow());
            playing_ = run_->scores().size();
            Mods mods = run_->nextMods();
            mods.mirror = shell_.preferences.mods().mirror;
            // A pass is kept even if the window is closed before this screen is back.
            const auto finished = [run = run_, &courses = coach_.courses()](const Performance& performance) {
                run->finishMap(performance);
                if (run->state() == CourseRun::State::Passed) courses.notePass(*run, dateNow());
            };
            shell_.screens.push(shell_.router.play(*map, mods, finished));
        });
    }

    void tryAgain() {
        run_ = std::make_shared<CourseRun>(course());
        playNext();
    }

    void leave() {
        if (!busy()) return shell_.screens.pop();
        showPopup(leaveCoursePopup([this] { shell_.screens.pop(); }));
    }

    // Gives the headline, its colour, and the sentence under it.
    std::tuple<std::string, Color, std::string> verdict() const {
        const std::string reached = accuracyText(run_->accuracy());
        const std::size_t played = run_->scores().size();
        switch (run_->state()) {
            case CourseRun::State::Passed:
                return {
                    tr("course.passed"), kAccent,
                    tr(course().rank ? "course.passed_rank" : "course.passed_collection", name(), reached)};
            case CourseRun::State::OutOfLife:
                return {tr("course.failed"), kDanger, tr("course.out_of_life", played)};
            case CourseRun::State::FellShort:
                return {tr("course.fell_short"), kWarm, tr("course.needed", reached, course().accuracy())};
            case CourseRun::State::Left: return {tr("course.stopped"), kMuted, tr("course.left")};
            default:
                return {tr("course.map_number", played + 1, course().maps.size()), kText,
                        tr("course.goal", course().accuracy())};
        }
    }

    std::string confirmLabel() const {
        return tr(!going() ? "ui.done" : (run_->scores().empty() ? "course.start" : "course.next_map"));
    }

    double wallpaperDim() const override { return 0.62; }

    void drawMenu(Ui& ui) override {
        std::vector<Hint> hints{{Action::Confirm, confirmLabel()},
                                {Action::Back, tr(busy() ? "course.leave" : "ui.back")}};
        if (!going()) hints.push_back({Action::Retry, tr("course.try_again")});
        Box screen = hintBar(ui, controls_, hints);
        const Box bar = titleBar(ui, screen, tr("course.title"));
        if (course().rank) {
            drawRankSlab(ui, Box(bar).cutLeft(170).inset(0, 11), *course().rank, true);
        } else {
            ui.text(name(), bar, kHeadingStyle);
        }
        Box body = screen.inset(kMargin, 16);
        body = body.centered(std::min(body.width, 1000.0), std::min(body.height, 640.0));
        drawRulesNote(ui, body, shell_.preferences.settings());
        const auto [headline, color, sentence] = verdict();
        drawFitted(ui, headline, body.cutTop(84), {72, color, Weight::Display, Align::Center});
        drawFitted(ui, sentence, body.cutTop(28, 14), {18, kText, Weight::Semibold, Align::Center});
        drawFoot(ui, body.cutBottom(70, 18));
        drawMaps(ui, body);
    }

    void drawFoot(Ui& ui, Box foot) const {
        button(ui, foot.cutRight(230, 6).inset(4, 7), confirmLabel(), controls_, Action::Confirm,
               ButtonKind::Primary);
        if (!going())
            button(ui, foot.cutRight(150).inset(0, 14), tr("course.try_again"), controls_, Action::Retry);
        if (run_->scores().empty()) {
            if (const CourseEntry* pass = coach_.courseRecord().bestPass(course()))
                drawFitted(ui, tr("course.best_pass", accuracyText(pass->accuracy()), dayText(pass->date)),
                           foot, kStrongStyle.in(kAccent));
            return;
        }
        Box accuracy = foot.cutLeft(240, kGap);
        drawFitted(ui, tr("course.accuracy", course().accuracy()), accuracy.cutTop(20), kNoteStyle);
        ui.text(accuracyText(run_->accuracy()), accuracy,
                {42, run_->accuracy() >= course().accuracy() ? kAccent : kWarm, Weight::Display});
        foot.cutRight(30);
        ui.text(tr("course.life", static_cast<int>(std::ceil(100 * run_->life() - 1e-6))), foot.cutTop(20),
                kNoteStyle);
        Box gauge = foot.inset(0, 11);
        ui.slab(gauge, kRaised);
        if (run_->life() > 0)
            ui.slab(gauge.cutLeft(std::max(gauge.width * run_->life(), 14.0)),
                    run_->life() < 0.3 ? kDanger : kAccent);
    }

    // A long course shows the maps around the one that is due.
    void drawMaps(Ui& ui, const Box& box) {
        constexpr double kCardWidth = 250;
        const std::vector<Score>& scores = run_->scores();
        const std::size_t count = std::min(course().maps.size(), kMapsOfRank);
        const std::size_t first =
            std::min(scores.size() - std::min<std::size_t>(scores.size(), 2), course().maps.size() - count);
        const Box row = box.centered(kCardWidth * static_cast<double>(count), box.height);
        for (std::size_t i = first; i < first + count; ++i) {
            const Box frame = row.column(static_cast<int>(i - first), static_cast<int>(count), kGap);
            const auto place = songs_->find(course().maps[i].map);
            if (!place) continue;
            Box foot =
                drawCourseMap(ui, frame, thumbnails_, shell_.preferences, *place, course().maps[i].rate);
            if (i == scores.size() && going()) {
                ui.outline(frame, kAccent, Ui::kCornerRadius, 3);
                tag(ui, foot, tr("course.up_next"), kAccent);
            }
            if (i >= scores.size()) continue;
            const bool failed = i + 1 == scores.size() && run_->state() == CourseRun::State::OutOfLife;
            drawGradeLetter(ui, foot.cutRight(44), scores[i].grade(), failed, kBannerStyle);
            ui.text(accuracyText(scores[i].accuracy()), foot, kBannerStyle);
        }
    }

    Coach& coach_;
    SongLibrary& library_;
    const std::shared_ptr<const SongList> songs_;
    SelectedSong song_;
    Thumbnails thumbnails_;
    std::shared_ptr<CourseRun> run_;
    std::optional<std::size_t> playing_;  // It is the place of the map whose play is open.
    bool enteredBefore_ = false;
};

}  // namespace

std::unique_ptr<Screen> Router::course(Course course) {
    return std::make_unique<CourseScreen>(shell_, app_.coach, app_.library, app_.syncer, std::move(course));
}

void Router::playAsCourse(std::string collection, std::span<const MapKey> maps) {
    Course chosen = app_.coach.courseOf(std::move(collection), maps, shell_.preferences.mods().rate);
    if (chosen.maps.empty()) return shell_.notices.tell(tr("course.empty"));
    shell_.screens.push(course(std::move(chosen)));
}

}  // namespace koolkey
