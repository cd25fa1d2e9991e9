#include "app/opener.h"
#include "app/router.h"
#include "app/services.h"
#include "base/message.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// A map that is opened as a file has had no time to be measured, so its play waits a moment for that here.
class OpeningScreen final : public MenuScreen {
public:
    OpeningScreen(Shell& shell, MapSyncer& syncer, Opener& opener, const ScriptedRun& script,
                  ChartPlace place, const Mods& mods, bool edits)
        : MenuScreen(shell),
          syncer_(syncer),
          opener_(opener),
          script_(script),
          place_(std::move(place)),
          mods_(mods),
          edits_(edits) {}

    void enter() override {
        controls_.on(Action::Back, [this] {
            opener_.dropPlaylist();
            script_.wantsResult() ? shell_.screens.quit() : shell_.screens.pop();
        });
        shell_.sound.pause();
        loading_.add([place = place_](Job&) { return loadMap(place); },
                     [this](const Result<SharedMap>& map) { take(map); });
    }

    void update() override {
        if (!map_ || shell_.screens.changing()) return;
        if (!syncer_.lags().isMeasuring(map_->key) || shell_.time.frameTime() > givesUpAt_)
            shell_.screens.replace(shell_.router.playOrAutoplay(map_, mods_));
    }

    bool busy() const override { return true; }
    std::string title() const override { return tr("open.title"); }

private:
    void take(const Result<SharedMap>& map) {
        constexpr double kLongestMeasuringMs = 3000;
        if (!map) {
            shell_.router.refuse(map.error());
            return shell_.screens.pop();
        }
        if (edits_) return shell_.screens.replace(shell_.router.editor(*map));
        map_ = *map;
        syncer_.measure(map_);
        shell_.wallpaper.show(*map_);
        givesUpAt_ = shell_.time.frameTime() + kLongestMeasuringMs;
    }

    void drawMenu(Ui& ui) override {
        Box band = hintBar(ui, controls_, {{Action::Back, tr("ui.cancel")}}).centered(ui.screen().width, 130);
        ui.fill(band, kBackground.faded(0.8));
        ui.horizontalGradient(band.cutBottom(3), kAccent, kPink);
        Box box = band.inset(2 * kMargin, 20);
        const std::string name =
            map_ ? shell_.preferences.inChosenScript(map_->chart.info.title, map_->chart.info.titleUnicode)
                 : place_.file.name;
        drawFitted(ui, name, box.cutTop(56), Style{38, kText, Weight::Display}.centered());
        ui.text(tr("open.syncing"), box, kBodyStyle.in(kMuted).centered());
    }

    MapSyncer& syncer_;
    Opener& opener_;
    const ScriptedRun& script_;
    ChartPlace place_;
    Mods mods_;
    bool edits_;
    SharedMap map_;
    Instant givesUpAt_;
};

}  // namespace

std::unique_ptr<Screen> Router::opening(ChartPlace map) {
    const bool edits = app_.options.edit && map.file.path == pathFromUtf8(app_.options.paths.front());
    // The mods last used in song select do not hold, since the player cannot see them from here.
    return std::make_unique<OpeningScreen>(shell_, app_.syncer, opener_, app_.script, std::move(map),
                                           withOptions({}, app_.options), edits);
}

}  // namespace koolkey
