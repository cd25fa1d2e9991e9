#include "app/screens/editor/edit_screens.h"
#include "app/stage/live_run.h"
#include "app/widgets/grades.h"

namespace koolkey {
namespace {

class EditTestScreen final : public Screen {
public:
    EditTestScreen(Shell& shell, const EditServices& services, SharedMap map, Millis from, Rate rate)
        : Screen(shell),
          syncer_(services.syncer),
          stage_(shell, services.skins, services.syncer, std::move(map), {.rate = rate}),
          run_(shell, stage_),
          from_(from) {}

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        stage_.arrange(Mods(stage_.mods()), TimeSpan{from_, std::numeric_limits<Millis>::max()});
        stage_.loadSound(stage_.mods().rate);
        syncer_.measure(std::vector<LagMeter::Request>());
        run_.bind(controls_);
        controls_.on(Action::Back, [this] { run_.stop(); });
        controls_.on(Action::Retry, [this] { start(); });
        stage_.bindNudges(controls_);
        start();
    }

    void update() override {
        constexpr Millis kRestMs = 400;
        run_.update();
        const Performance& performance = stage_.performance();
        const bool over = performance.finished() && performance.now() > performance.lastEventTime() + kRestMs;
        if (!run_.paused() && !over) return;
        if (!performance.judgements().empty())
            shell_.notices.tell(tr("editor.test.done", accuracyText(performance.score().accuracy())));
        run_.stop();
        shell_.screens.pop();
    }

    void draw(BackBuffer& buffer, bool /*changed*/) override {
        stage_.draw(buffer, buffer.bounds(), run_.shownTime(), true);
    }
    bool animated() const override { return true; }
    InputMode inputMode() const override { return InputMode::Play; }
    std::string title() const override { return tr("editor.test.title", stage_.title()); }

private:
    void start() {
        stage_.performance().restart();
        run_.start(stage_.mods().rate.realTime(from_) - Stage::kLeadInMs);
    }

    MapSyncer& syncer_;
    Stage stage_;
    LiveRun run_;
    Millis from_;
};

}  // namespace

std::unique_ptr<Screen> editTestScreen(Shell& shell, const EditServices& services, LoadedMap map, Millis from,
                                       Rate rate, double lagMs) {
    // An unsaved map has no key, and so no lag of its own. The editor's takes the place of the usual one.
    const MapSync sync = services.syncer.syncOf(map.key, map.setKey(), *map.format);
    if (sync.reason != MapSync::Reason::Off && sync.reason != MapSync::Reason::OwnOffset)
        map.chart.info.musicStart.laterMs = lagMs - sync.lagMs;
    return std::make_unique<EditTestScreen>(shell, services,
                                            std::make_shared<const LoadedMap>(std::move(map)), from, rate);
}

}  // namespace koolkey
