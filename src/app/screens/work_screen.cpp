#include <algorithm>
#include <cmath>

#include "app/opener.h"
#include "app/router.h"
#include "app/screen.h"
#include "app/screens/select/song_drafts.h"
#include "app/services.h"
#include "app/widgets/making_progress.h"
#include "base/text.h"
#include "ui/widgets.h"
#include "workshop/osz.h"

namespace koolkey {
namespace {

Result<AddedSong> makeOrderedMaps(WorkOrder order, const Recipes& fresh, const Environment& environment,
                                  const Progress& watch) {
    const DataFolder& data = environment.data;
    // Another copy of the game may have played one, and a folder that cannot be listed may hold scores.
    if (order.remake) std::erase_if(order.remake->replaceable, std::bind_front(mayHavePlayFiles, data));
    if (!order.lent) return addSong(data, order.file, order.remake, environment.codecs, watch, fresh);
    const Result<Draft> draft =
        draftMaps(*order.lent, order.remake->recipe, environment.codecs, data.files(), watch);
    return draft ? keepDraft(data, *draft, order.remake) : draft.error();
}

Result<SavedOsz> saveOrderedSet(const WorkOrder& order, const Environment& environment,
                                const Progress& watch) {
    std::vector<std::string> files;
    files.reserve(order.saved->maps.size());
    for (const MapInfo& map : order.saved->maps) files.push_back(map.file);
    return saveOsz(order.saved->open(), files, order.file, environment.codecs, environment.data.files(),
                   watch);
}

// Shows the progress of the waiting orders, and closes when none is left.
class WorkScreen final : public MenuScreen {
public:
    WorkScreen(Shell& shell, const Environment& environment, Opener& opener, const SongLibrary& library,
               Sources& sources, Selection& selection, const Coach& coach)
        : MenuScreen(shell),
          environment_(environment),
          opener_(opener),
          library_(library),
          sources_(sources),
          selection_(selection),
          coach_(coach) {}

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
    std::string title() const override { return tr(order_.saved ? "work.saving" : "work.making"); }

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
                    return saveOrderedSet(order, environment, std::bind_front(&Job::advance, &job));
                },
                finish);
        } else {
            loading_.add(
                [order = order_, fresh = firstRecipes(coach_), environment = environment_](Job& job) {
                    return makeOrderedMaps(order, fresh, environment, std::bind_front(&Job::advance, &job));
                },
                finish);
        }
        redraw();
        return true;
    }

    // Work that is writing is awaited, since it may still succeed. Other work is left to end by itself.
    void cancel() {
        opener_.dropWorkOrders();
        const bool writing = workStepAt(loading_.progress().share()) == WorkStep::Writing;
        if (loading_.busy() && !writing) tellOfStop();
        writing && !std::exchange(cancelled_, true) ? loading_.stop() : shell_.screens.pop();
    }

    void tellOfStop() {
        shell_.notices.tell(tr(order_.saved ? "work.stopped_saving" : "work.stopped_making"));
    }

    void report(const SavedOsz& saved) {
        shell_.notices.tell(tr(saved.musicBecameWav ? "work.saved_as_wav" : "work.saved", subject()));
    }

    void report(const AddedSong& added) {
        constexpr double kLongestScanMs = 3000;
        std::size_t chosen = 0;
        if (added.made) {
            const std::vector<ComposedMap>& maps = added.made->maps;
            // The map at the player's level goes first.
            const auto distance = [&](const ComposedMap& map) {
                return added.made->recipes.at(mapKeyOf(map.text)).rating > 0
                           ? -1
                           : std::abs(map.stars - order_.stars);
            };
            chosen = std::ranges::min_element(maps, {}, distance) - maps.begin();
            shell_.notices.warn(named(added.title, added.made->warnings));
        }
        shell_.notices.tell(++songsAdded_ > 1 ? tr("work.songs_ready", songsAdded_) : newsOf(added));
        shell_.preferences.settings().showsGenerated = true;
        sources_.rescan();
        awaited_ = added.maps[chosen];
        selection_.reveal(*awaited_);
        awaitedUntil_ = shell_.time.frameTime() + kLongestScanMs;
    }

    static std::string newsOf(const AddedSong& added) {
        if (!added.made) return tr("work.has_maps", added.title);
        if (!added.made->steady) return tr("work.new_maps", added.maps.size(), added.title);
        return tr("work.new_maps_at", added.maps.size(), added.title, formatFixed(added.made->bpm, 0));
    }

    std::string subject() const {
        return order_.remake ? order_.remake->title : utf8(order_.file.filename());
    }

    void drawMenu(Ui& ui) override {
        const std::size_t more = opener_.workOrdersWaiting();
        const std::string cancel = tr(more > 0 ? "work.cancel_all" : "ui.cancel");
        Box screen = hintBar(ui, controls_, {{Action::Back, cancel}});
        titleBar(ui, screen, title());
        const Box band = screen.centered(screen.width, 340);
        ui.fill(band, kBackground.faded(0.8));
        Box box = band.centered(760, 270);
        if (more > 0) tag(ui, box.cutTop(22), tr("work.more", more), kWarm);
        ui.text(subject(), box.cutTop(56, 4), {40, kText, Weight::Bold});

        const double share = loading_.busy() ? loading_.progress().share() : 1;
        drawMakingProgress(ui, box.cutTop(kMakingProgressHeight), share,
                           order_.saved ? tr("work.step_packing") : makingStepAt(share));
        button(ui, box.cutBottom(44).cutRight(buttonWidth(ui, cancel)), cancel, controls_, Action::Back);
    }

    const Environment& environment_;
    Opener& opener_;
    const SongLibrary& library_;
    Sources& sources_;
    Selection& selection_;
    const Coach& coach_;
    WorkOrder order_;  // The one in hand, or else the last.
    bool cancelled_ = false;
    int songsAdded_ = 0;
    std::optional<MapKey> awaited_;
    Instant awaitedUntil_;
};

}  // namespace

std::unique_ptr<Screen> Router::work() {
    return std::make_unique<WorkScreen>(shell_, app_.environment, opener_, app_.library, app_.sources,
                                        app_.selection, app_.coach);
}

}  // namespace koolkey
