#include <cmath>

#include "app/screens/screens.h"
#include "app/work_orders.h"
#include "base/text.h"
#include "ui/widgets.h"
#include "workshop/osz.h"
#include "workshop/stoppable_work.h"

namespace koolkey {
namespace {

// Shows the progress of the waiting orders, and closes when none is left. If it is closed before, as for a
// play, the work stops and begins anew with the next such screen.
class WorkScreen final : public MenuScreen {
public:
    explicit WorkScreen(Context& context) : MenuScreen(context), orders_(context.orders.waiting) {
        context.orders.screenIsOpen = true;
    }
    ~WorkScreen() override { game_.orders.screenIsOpen = false; }

    void enter() override {
        controls_.on(Action::Back, [this] { cancel(); });
        if (!work_) startFirstOrder();
    }

    void update() override {
        if (const std::optional<Done> done = work_ ? work_->take() : std::nullopt) finish(*done);
        if (work_) {
            const Shown now{work_->step(), static_cast<int>(100 * work_->share()), orders_.size()};
            if (std::exchange(shown_, now) != now) redraw();
        } else if (!orders_.empty()) {
            startFirstOrder();
        } else if (!awaited_ || game_.library.songs()->find(*awaited_) ||
                   game_.time.frameTime() > awaitedUntil_) {
            // Not before, or a quick Enter would play the song that was selected earlier.
            game_.screens.pop();
        }
    }

    std::string title() const override { return order_.saved ? "Saving" : "Making maps"; }

private:
    using Done = std::variant<Result<AddedSong>, Result<SavedOsz>>;

    struct Shown {
        WorkStep step = WorkStep::Reading;
        int percent = 0;
        std::size_t orders = 1;

        friend bool operator==(const Shown&, const Shown&) = default;
    };

    static Done carryOut(const WorkOrder& order, const DataFolder& data, const SystemCodecs& codecs,
                         const WorkWatch& watch) {
        if (!order.saved) return addSong(data, order.file, order.remake, codecs, watch);
        std::vector<std::string> files;
        files.reserve(order.saved->maps.size());
        for (const MapInfo& map : order.saved->maps) files.push_back(map.file);
        return saveOsz(order.saved->open(), files, order.file, codecs, data.files(), watch);
    }

    void startFirstOrder() {
        order_ = orders_.front();
        shown_ = {.orders = orders_.size()};
        work_.emplace([order = order_, data = game_.profile.data(),
                       codecs = game_.profile.surroundings().codecs](const WorkWatch& watch) {
            return carryOut(order, data, codecs, watch);
        });
        redraw();
    }

    void cancel() {
        const std::optional<Done> done = work_ ? work_->stop() : std::nullopt;
        if (done && std::visit([](const auto& result) { return static_cast<bool>(result); }, *done)) {
            finish(*done);
        } else if (work_) {
            game_.notices.tell(order_.saved ? "Stopped. Nothing was saved." : "Stopped. No maps were made.");
        }
        work_.reset();
        orders_.clear();
        game_.screens.pop();
    }

    void finish(const Done& done) {
        work_.reset();
        orders_.pop_front();
        std::visit(
            [this](const auto& result) {
                if (result) return report(*result);
                game_.notices.warn(named(subject(), result.error()).message);
                game_.screens.noteRefusal();
            },
            done);
    }

    void report(const SavedOsz& saved) {
        game_.notices.tell(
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
            game_.notices.warn(named(added.title, added.made->warnings));
        }
        game_.notices.tell(++songsAdded_ > 1 ? countText(songsAdded_, "song") + " are ready."
                                             : newsOf(added));
        game_.library.rescan(game_.profile.songSources());
        awaited_ = game_.profile.settings().lastMap = added.maps[nearest];
        awaitedUntil_ = game_.time.frameTime() + kLongestScanMs;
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
        const Hint cancel{Action::Back, shown_.orders > 1 ? "Cancel all" : "Cancel"};
        Box screen = hintBar(ui, controls_, {cancel});
        titleBar(ui, screen, "Koolkey");
        const Box frame = screen.centered(640, order_.saved ? 220 : 340);
        ui.panel(frame, kPanel);
        ui.outline(frame, kLine);
        Box box = frame.inset(36, 28);
        Box caption = box.cutTop(20, 2);
        if (shown_.orders > 1)
            ui.text(std::to_string(shown_.orders - 1) + " MORE TO COME", caption, kCaptionStyle.atRight());
        ui.text(order_.saved ? "SAVING" : "MAKING MAPS OF", caption, kCaptionStyle.in(kAccent));
        ui.text(subject(), box.cutTop(42, 12), kTitleStyle);

        Box bar = box.cutTop(22, 16);
        const int percent = work_ ? shown_.percent : 100;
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
        const auto current = work_ ? static_cast<std::size_t>(shown_.step) : std::size(kSteps);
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

    std::deque<WorkOrder>& orders_;
    WorkOrder order_;  // The one in hand, or else the last.
    std::optional<StoppableWork<Done>> work_;
    Shown shown_;
    int songsAdded_ = 0;
    std::optional<MapKey> awaited_;
    Instant awaitedUntil_;
};

}  // namespace

std::unique_ptr<Screen> workScreen(Context& context) {
    return std::make_unique<WorkScreen>(context);
}

}  // namespace koolkey
