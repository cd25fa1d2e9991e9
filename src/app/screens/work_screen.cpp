#include <cmath>

#include "app/opener.h"
#include "app/router.h"
#include "app/services.h"
#include "base/text.h"
#include "ui/widgets.h"
#include "workshop/osz.h"

namespace koolkey {
namespace {

// Shows the progress of the waiting orders, and closes when none is left.
class WorkScreen final : public MenuScreen {
public:
    WorkScreen(Shell& shell, const Environment& environment, Opener& opener, const SongLibrary& library,
               Sources& sources, Selection& selection)
        : MenuScreen(shell),
          environment_(environment),
          opener_(opener),
          library_(library),
          sources_(sources),
          selection_(selection) {}

    void enter() override {
        controls_.on(Action::Back, [this] { cancel(); });
        startNextOrder();
    }

    void update() override {
        if (loading_.busy() || startNextOrder()) return;
        // It waits for the new map to be listed, or a quick Enter would play the song that was selected
        // earlier.
        if (!awaited_ || library_.songs()->find(*awaited_) || shell_.time.frameTime() > awaitedUntil_)
            shell_.screens.pop();
    }

    bool busy() const override { return true; }
    std::string title() const override { return order_.saved ? "Saving" : "Making maps"; }

private:
    bool startNextOrder() {
        std::optional<WorkOrder> next = opener_.takeWorkOrder();
        if (!next) return false;
        order_ = std::move(*next);
        const auto finish = [this](const auto& result) {
            if (result) return report(*result);
            cancelled_ ? tellOfStop() : shell_.router.refuse(named(subject(), result.error()));
        };
        if (order_.saved) {
            loading_.add(
                [order = order_, environment = environment_](Job& job) {
                    std::vector<std::string> files;
                    files.reserve(order.saved->maps.size());
                    for (const MapInfo& map : order.saved->maps) files.push_back(map.file);
                    return saveOsz(order.saved->open(), files, order.file, environment.codecs,
                                   environment.data.files(), std::bind_front(&Job::advance, &job));
                },
                finish);
        } else {
            loading_.add(
                [order = order_, environment = environment_](Job& job) mutable {
                    // Another copy of the game may have played one, and a folder that cannot be listed may
                    // hold scores.
                    if (order.remake)
                        std::erase_if(order.remake->replaceable,
                                      std::bind_front(mayHavePlayFiles, environment.data));
                    return addSong(environment.data, order.file, order.remake, environment.codecs,
                                   std::bind_front(&Job::advance, &job));
                },
                finish);
        }
        redraw();
        return true;
    }

    WorkStep currentStep() const { return workStepAt(loading_.progress().share()); }

    // Work that is writing is awaited, since it may still succeed. Other work is left to end by itself.
    void cancel() {
        opener_.dropWorkOrders();
        const bool writing = currentStep() == WorkStep::Writing;
        if (loading_.busy() && !writing) tellOfStop();
        writing && !std::exchange(cancelled_, true) ? loading_.stop() : shell_.screens.pop();
    }

    void tellOfStop() {
        shell_.notices.tell(order_.saved ? "Stopped. Nothing was saved." : "Stopped. No maps were made.");
    }

    void report(const SavedOsz& saved) {
        shell_.notices.tell(
            subject() + " is saved." +
            (saved.flacBecameWav ? " Its music is a WAV, since osu! does not play FLAC." : ""));
    }

    void report(const AddedSong& added) {
        constexpr double kLongestScanMs = 3000;
        std::size_t nearest = 0;
        if (added.made) {
            const std::vector<ComposedMap>& maps = added.made->maps;
            const auto distance = [this](const ComposedMap& map) {
                return std::abs(map.stars - order_.stars);
            };
            nearest = std::ranges::min_element(maps, {}, distance) - maps.begin();
            shell_.notices.warn(named(added.title, added.made->warnings));
        }
        shell_.notices.tell(++songsAdded_ > 1 ? countText(songsAdded_, "song") + " are ready."
                                              : newsOf(added));
        sources_.rescan();
        awaited_ = added.maps[nearest];
        selection_.reveal(*awaited_);
        awaitedUntil_ = shell_.time.frameTime() + kLongestScanMs;
    }

    std::string newsOf(const AddedSong& added) const {
        if (!added.made) return added.title + " has its maps already.";
        const std::string tempo =
            added.made->steady ? ", at " + formatFixed(added.made->bpm, 0) + " BPM" : "";
        return added.title + " has " + countText(std::ssize(added.maps), "new map") + tempo + '.' +
               (order_.remake ? "" : " Its menu (" + controls_.keyOf(Action::Options) + ") can make others.");
    }

    std::string subject() const {
        return order_.remake ? order_.remake->title : utf8(order_.file.filename());
    }

    void drawMenu(Ui& ui) override {
        const std::size_t more = opener_.workOrdersWaiting();
        const Hint cancel{Action::Back, more > 0 ? "Cancel all" : "Cancel"};
        Box screen = hintBar(ui, controls_, {cancel});
        titleBar(ui, screen, "Koolkey");
        const Box frame = screen.centered(640, order_.saved ? 220 : 340);
        ui.panel(frame, kPanel);
        ui.outline(frame, kLine);
        Box box = frame.inset(36, 28);
        Box caption = box.cutTop(20, 2);
        if (more > 0) ui.text(std::to_string(more) + " MORE TO COME", caption, kCaptionStyle.atRight());
        ui.text(order_.saved ? "SAVING" : "MAKING MAPS OF", caption, kCaptionStyle.in(kAccent));
        ui.text(subject(), box.cutTop(42, 12), kTitleStyle);

        Box bar = box.cutTop(22, 16);
        const int percent = loading_.busy() ? loading_.progress().percent() : 100;
        ui.text(std::to_string(percent) + '%', bar.cutRight(46, 8), kStrongStyle.atRight());
        progressBar(ui, bar.centered(bar.width, 10), percent / 100.0);
        const Box button = box.cutBottom(40).cutRight(130);
        const bool hovered = ui.clickable(button, [this] { controls_.press(Action::Back); });
        ui.panel(button, hovered ? kLine : kRaised, 8);
        ui.text(cancel.label, button, kStrongStyle.centered());
        if (!order_.saved) drawSteps(ui, box);
    }

    void drawSteps(Ui& ui, Box box) const {
        constexpr std::string_view kSteps[] = {"Reading the file", "Listening for the beat",
                                               "Placing the notes of four difficulties",
                                               "Adding it to your songs"};
        const auto current = loading_.busy() ? static_cast<std::size_t>(currentStep()) : std::size(kSteps);
        for (std::size_t step = 0; step < std::size(kSteps); ++step) {
            Box line = box.cutTop(32);
            const PointF mark{line.cutLeft(18, 12).centerX(), line.centerY()};
            if (step < current) {
                const PointF bend{mark.x - 2, mark.y + 5};
                ui.line({mark.x - 6, mark.y + 1}, bend, 2, kAccent);
                ui.line(bend, {mark.x + 6, mark.y - 5}, 2, kAccent);
            } else {
                ui.dot(mark, step == current ? 6 : 3, step == current ? kAccent : kMuted);
            }
            ui.text(kSteps[step], line, step == current ? kStrongStyle : kBodyStyle.in(kMuted));
        }
    }

    const Environment& environment_;
    Opener& opener_;
    const SongLibrary& library_;
    Sources& sources_;
    Selection& selection_;
    WorkOrder order_;  // The one in hand, or else the last.
    bool cancelled_ = false;
    int songsAdded_ = 0;
    std::optional<MapKey> awaited_;
    Instant awaitedUntil_;
};

}  // namespace

std::unique_ptr<Screen> Router::work() {
    return std::make_unique<WorkScreen>(shell_, app_.environment, opener_, app_.library, app_.sources,
                                        app_.selection);
}

}  // namespace koolkey
