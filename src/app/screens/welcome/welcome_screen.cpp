#include <algorithm>
#include <iterator>

#include "app/router.h"
#include "app/screens/music_folder_row.h"
#include "app/screens/welcome/lesson.h"
#include "app/screens/welcome/title_art.h"
#include "app/services.h"
#include "app/stage/map_sound.h"
#include "app/widgets/language_menu.h"
#include "base/message.h"
#include "ui/form.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// The title screen of a first run.
class WelcomeScreen final : public MenuScreen {
public:
    WelcomeScreen(Shell& shell, Selection& selection, Sources& sources)
        : MenuScreen(shell), selection_(selection), sources_(sources), song_(firstMap(shell.embedded)) {}

    void enter() override {
        Warnings none;
        shell_.wallpaper.show(*song_);
        shell_.sound.load(musicSchedule(song_->chart, {}, song_->folder, none));
        onMinimised(false);
        controls_.on(Action::Confirm, [this] { choose(selected_); });
        controls_.on(Action::Back, [this] { leaveFor(nullptr); });
        controls_.onRepeated(Action::Up, [this] { onWheel(-1); });
        controls_.onRepeated(Action::Down, [this] { onWheel(1); });
    }

    void onWheel(int steps) override {
        selected_ = std::clamp(selected_ + steps, 0, static_cast<int>(choices().size()) - 1);
    }

    void onMinimised(bool minimised) override {
        minimised ? shell_.sound.pause() : shell_.sound.play(song_->chart.info.previewTime);
    }

    void update() override {
        constexpr double kFadeOutMs = 2000;
        while (shell_.sound.pollEvent()) {
        }
        if (songTime() > song_->chart.lastEnd() + kFadeOutMs) shell_.sound.play(0);
        if (!animated()) return;
        shownTime_ = songTime();
        redraw(TitleRoad(shell_.ui.screen()).bounds());
    }

    bool animated() const override { return shell_.preferences.settings().motion && shell_.window.focused; }
    std::string title() const override { return tr("welcome.title"); }

private:
    static constexpr int kWaysIn = 2;

    double songTime() const { return shell_.sound.songTimeAt(shell_.time.frameTime()); }

    // These are the small things that a first run may set up.
    std::vector<Row> offers() {
        std::vector<Row> rows = shell_.router.osuSetupRows();
        rows.push_back(
            languageRow(shell_.languages, [this](Popup::Content menu) { showPopup(std::move(menu)); }));
        if (std::optional<Row> music = musicFolderRow(shell_, sources_))
            rows.insert(rows.begin(), std::move(*music));
        return rows;
    }

    std::vector<Row> choices() {
        std::vector<Row> rows{
            buttonRow(tr("welcome.start"), tr("welcome.start_help"),
                      [this] { leaveFor(shell_.router.lesson()); }),
            buttonRow(tr("welcome.skip"), tr("welcome.skip_help"), [this] { leaveFor(nullptr); })};
        std::ranges::move(offers(), std::back_inserter(rows));
        return rows;
    }

    void choose(int index) {
        const std::vector<Row> rows = choices();
        if (index >= std::ssize(rows)) return;
        // After an offer, Enter starts the game again.
        if (index >= kWaysIn) selected_ = 0;
        rows[index].activate();
    }

    // The choice of a map is saved, so there is a settings file from now on, and no second welcome.
    void leaveFor(std::unique_ptr<Screen> next) {
        selection_.choose(song_->key);
        shell_.screens.replace(std::move(next));
    }

    double wallpaperDim() const override { return 0; }

    void drawMenu(Ui& ui) override {
        const Box whole = ui.screen();
        ui.horizontalGradient({0, 0, whole.width * 0.55, whole.height}, kBackground.faded(0.8), kTransparent);
        const TitleRoad road(whole);
        road.draw(ui, song_->chart, shownTime_);
        const PerLane<Key> keys = laneKeys(shell_.preferences.settings().keys);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            laneKeyTile(ui, road.keyPlace(lane), controls_.keyOf(laneAction(lane)),
                        shell_.keys.states().isDown(keys[lane]));
        }

        const std::vector<Row> rows = choices();
        selected_ = std::min(selected_, static_cast<int>(rows.size()) - 1);
        const Box screen = hintBar(ui, controls_,
                                   {{Action::Confirm, rows[selected_].label},
                                    {Action::Up, tr("ui.select"), Action::Down},
                                    {Action::Back, tr("welcome.skip")}});
        const double offersHeight = 20.0 * static_cast<double>(rows.size() - kWaysIn);
        Box box{72, screen.centerY() - 230 - offersHeight, 640, 700};
        drawLogo(ui, box.cutTop(128, 14));
        ui.text(tr("welcome.tagline"), box.cutTop(30, 40), {22, kText, Weight::Semibold});
        const auto drawChoice = [&](int index, const Box& place, ButtonKind chosen) {
            button(
                ui, place, rows[index].label, [this, index] { choose(index); },
                index == selected_ ? chosen : ButtonKind::Plain);
        };
        const Style help = kBodyStyle.in(kMuted.mixed(kText, 0.5));
        drawChoice(0, box.cutTop(70, 12).cutLeft(400), ButtonKind::Primary);
        ui.text(rows[0].help, box.cutTop(22, 24), help);
        for (int index = 1; index < std::ssize(rows); ++index)
            drawChoice(index, box.cutTop(34, 7).cutLeft(330), ButtonKind::Lit);
        if (selected_ > 0) ui.paragraph(rows[selected_].help, box.cutTop(66).cutLeft(420), help);
    }

    Selection& selection_;
    Sources& sources_;
    SharedMap song_;
    double shownTime_ = song_->chart.info.previewTime - 200;
    int selected_ = 0;
};

}  // namespace

std::unique_ptr<Screen> Router::welcome() {
    return std::make_unique<WelcomeScreen>(shell_, app_.selection, app_.sources);
}

}  // namespace koolkey
