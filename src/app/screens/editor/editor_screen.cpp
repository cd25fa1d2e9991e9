#include "app/screens/editor/edit_forms.h"
#include "app/screens/editor/edit_mouse.h"
#include "app/screens/editor/edit_panels.h"
#include "app/screens/editor/edit_screens.h"
#include "base/text.h"
#include "chart/osu/osu.h"
#include "chart/set_sounds.h"
#include "library/import.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class EditorScreen final : public MenuScreen {
public:
    EditorScreen(Shell& shell, const EditServices& services, const OpenedEdit& opened,
                 std::optional<Millis> time)
        : MenuScreen(shell),
          services_(services),
          desk_(shell, services.environment, opened,
                [this](Popup::Content content) { waiting_ = std::move(content); }),
          keeper_(desk_, opened, services) {
        constexpr double kUnitsPerBeat = 100;
        const BeatGrid& grid = session_.grid();
        time || session_.notes().empty() ? session_.seek(time.value_or(0), 1)
                                         : session_.seekExactly(grid.exact(session_.notes().front().start));
        field_.time = session_.cursor();
        field_.unitsPerMs =
            std::clamp(kUnitsPerBeat / grid.tempos()[grid.sectionAt(field_.time)].beatMs, 0.15, 0.4);
        if (opened.isCopy && opened.losses.empty() && !session_.notes().empty())
            shell.notices.tell(tr("editor.is_copy"));
    }

    void enter() override {
        shell_.sound.pause();
        background_.reset();
        mouse_.cancel();
        bindKeys();
    }

    void onWheel(int steps) override {
        const KeyStates& keys = shell_.keys.states();
        if (keys.isDown(Key::LeftCtrl) || keys.isDown(Key::RightCtrl)) return zoom(-steps);
        session_.step(-steps, transport_.playing() ? std::optional(1) : std::nullopt);
        transport_.follow();
    }

    bool takeFile(const std::filesystem::path& file) override {
        const bool isPicture =
            std::ranges::any_of(std::array{".jpg", ".jpeg", ".png"},
                                [&](const char* ending) { return endsWithIgnoringCase(utf8(file), ending); });
        if (isPicture) keeper_.takeBackground(file);
        // Archives and folders are taken in at once.
        if (!isPicture && file.has_extension() && archiveKindOf(file) == ArchiveKind::None)
            shell_.notices.tell(tr("open.waits"));
        return isPicture;
    }

    void update() override {
        if (waiting_) {
            besideForm_ = waiting_->form != nullptr;
            showPopup(*std::exchange(waiting_, std::nullopt));
            redraw();
        }
        const bool wasPlaying = transport_.playing();
        transport_.update();
        if (recording_ && (!transport_.playing() || !shell_.window.focused)) record(false);
        if (mouse_.pressed() && !shell_.keys.states().isDown(Key::MouseLeft)) {
            mouse_.release(shell_.ui.mouse());
            redraw();
        }
        desk_.update();
        keeper_.update();
        showBackground();
        if (wasPlaying != transport_.playing()) redraw();
        const std::optional<EditNote> hovered = mouse_.hovered(shell_.ui.mouse());
        if (std::exchange(hovered_, hovered) != hovered || animated()) redraw(column_);
        // The lanes glide after the cursor, so that the eye can follow a step.
        const double behind =
            (session_.cursor() - field_.time) * std::exp(-std::min(shell_.time.deltaMs(), 20.0) / 35);
        const bool glides = shell_.preferences.settings().motion && !transport_.playing() &&
                            std::abs(behind) * field_.unitsPerMs > 0.5;
        field_.time = session_.cursor() - (glides ? behind : 0);
    }

    bool animated() const override { return transport_.playing() || field_.time != session_.cursor(); }
    bool busy() const override { return true; }
    InputMode inputMode() const override { return recording_ ? InputMode::Tapping : InputMode::Menu; }
    std::string title() const override {
        return tr("editor.window_title", shell_.preferences.nameOf(session_.text().info()));
    }

private:
    void onPopup() override {
        entry_.beginTake(recording_);
        mouse_.cancel();
    }

    void showBackground() {
        const ChartInfo& info = session_.text().info();
        if (std::exchange(background_, info.backgroundFile) == info.backgroundFile) return;
        shell_.wallpaper.show(
            "editor " + info.title, [folder = desk_.folder()] { return folder; }, info.backgroundFile,
            info.title);
    }

    void zoom(int steps) {
        field_.unitsPerMs = std::clamp(field_.unitsPerMs * std::pow(1.25, steps), 0.03, 2.0);
    }

    void record(bool on) {
        recording_ = on;
        on ? transport_.play() : transport_.pause();
        if (on) {
            shell_.notices.tell(tr("editor.record.how", controls_.keyOf(Action::Lane1),
                                   controls_.keyOf(Action::Lane2), controls_.keyOf(Action::Lane3),
                                   controls_.keyOf(Action::Lane4)));
        }
        bindKeys();
        redraw();
    }

    void back() {
        if (transport_.playing()) return transport_.pause();
        session_.span() ? session_.selectNotes({}) : keeper_.leave();
    }

    void test() {
        transport_.pause();
        const Millis from = roundToInt(session_.cursor() - kOnGridMs);
        if (session_.notes().empty() || session_.notes().back().start < from)
            return shell_.notices.tell(tr("editor.test.empty"));
        const auto read = [text = session_.text(), folder = desk_.folder(),
                           music = desk_.music() ? desk_.music()->name : ""](Job&) -> Result<LoadedMap> {
            const ChartFormat& osu = formatToTry(".osu");
            Result<Chart> chart = std::move(osu.read(text.bytes()).front().chart);
            if (!chart) return chart.error();
            addSetStoryboard(*chart, folder);
            chart->info.audioFile = music;
            chart->warnings.clear();
            return LoadedMap{std::move(*chart), folder, {}, &osu, musicHashOf(folder.find(music))};
        };
        loading_.replace(read, [this, from](Result<LoadedMap> map) {
            if (!map) return shell_.notices.warn(map.error().message);
            transport_.pause();
            keeper_.keepDraft();
            shell_.screens.push(
                editTestScreen(shell_, services_, std::move(*map), from, transport_.rate, desk_.lagMs()));
        });
    }

    // A note that is off the grid goes to the next line.
    void moveSelection(int direction) {
        if (session_.selected().empty()) return;
        const BeatGrid& grid = session_.grid();
        const Millis first = session_.selected().front().start;
        session_.move(grid.snapOf(first) != 0
                          ? static_cast<double>(direction) / session_.snap()
                          : grid.beatAt(grid.step(first, direction, session_.snap())) - grid.beatAt(first),
                      0);
    }

    // As in a text, a key that moves the cursor drops the selection, and with Shift it selects.
    void bindMove(Action plain, Action marking, const std::function<void()>& move) {
        controls_.onRepeated(plain, [this, move] {
            move();
            session_.selectNotes({});
            transport_.follow();
        });
        controls_.onRepeated(marking, [this, move] {
            transport_.pause();
            session_.mark(move);
        });
    }

    // For what moves the cursor or changes what is heard.
    void bindHeard(Action action, const std::function<void()>& change) {
        controls_.on(action, [this, change] {
            change();
            transport_.follow();
        });
    }

    void bindKeys() {
        controls_.clear();
        entry_.beginTake(recording_);
        if (recording_)
            controls_.onLanes([this](int lane, const KeyEdge& edge) { entry_.onEdge(lane, edge); });
        for (int lane = 0; lane < kLaneCount; ++lane) {
            const auto action = static_cast<Action>(static_cast<int>(Action::Note1) + lane);
            controls_.onEdges(action, [this, lane](const KeyEdge& edge) { entry_.onEdge(lane, edge); });
            // A click on its hint has no edges.
            controls_.on(action, [this, lane, key = infoOf(action).standard.key] {
                if (shell_.keys.states().state(key) != KeyState::NONE) return;
                for (const bool down : {true, false})
                    entry_.onEdge(lane, {key, down, shell_.time.frameTime()});
            });
        }
        controls_.on(Action::Back, [this] { back(); });
        controls_.on(Action::PlayPause,
                     [this] { transport_.playing() ? transport_.pause() : transport_.play(); });
        controls_.on(Action::Record, [this] { record(!recording_); });
        bindHeard(Action::Metronome, [this] { transport_.metronome = !transport_.metronome; });
        bindHeard(Action::NoteTicks, [this] { transport_.ticks = !transport_.ticks; });
        for (const int direction : {-1, 1}) {
            const auto either = [direction](Action less, Action more) { return direction < 0 ? less : more; };
            bindHeard(either(Action::RateDown, Action::RateUp),
                      [=, this] { transport_.rate = transport_.rate.stepped(direction); });
            controls_.onRepeated(either(Action::ScrollSlower, Action::ScrollFaster),
                                 [=, this] { zoom(direction); });
            controls_.on(either(Action::Left, Action::Right), [=, this] { session_.changeSnap(direction); });
            if (recording_) continue;
            bindMove(either(Action::Down, Action::Up), either(Action::MarkDown, Action::MarkUp),
                     [=, this] { session_.step(direction); });
            bindMove(either(Action::PageDown, Action::PageUp),
                     either(Action::MarkPageDown, Action::MarkPageUp),
                     [=, this] { session_.step(direction, kBarSnap); });
            bindMove(either(Action::First, Action::Last), either(Action::MarkToStart, Action::MarkToEnd),
                     [=, this] { session_.seek(direction * HUGE_VAL, 1); });
            controls_.onRepeated(either(Action::MoveEarlier, Action::MoveLater),
                                 [=, this] { moveSelection(direction); });
            controls_.on(either(Action::WordLeft, Action::WordRight),
                         [=, this] { session_.move(0, direction); });
            controls_.on(either(Action::Easier, Action::Harder),
                         [=, this] { tools_.changeDifficulty(direction); });
        }
        if (!recording_) bindTools();
    }

    void bindTools() {
        const auto paused = [this](Action action, const std::function<void()>& act) {
            controls_.onRepeated(action, [this, act] {
                transport_.pause();
                act();
            });
        };
        paused(Action::Undo, [this] { session_.undo(); });
        for (const Action redo : {Action::Redo, Action::RedoWithShift})
            paused(redo, [this] { session_.redo(); });
        paused(Action::Paste, [this] { session_.paste(); });
        paused(Action::NextProblem, [this] { goToNextProblem(desk_); });
        paused(Action::Problems, [this] { showProblems(desk_); });
        controls_.on(Action::Copy, [this] { session_.copy(); });
        controls_.on(Action::Cut, [this] {
            session_.copy();
            session_.removeSelected();
        });
        controls_.on(Action::Remove, [this] { session_.removeSelected(); });
        controls_.on(Action::SelectAll, [this] { session_.select(session_.reach()); });
        controls_.on(Action::MirrorNotes, [this] { session_.mirror(); });
        controls_.on(Action::RightClick, [this] {
            shell_.ui.pressRightButton(shell_.window.pressedAt.x, shell_.window.pressedAt.y);
        });
        controls_.on(Action::Fill, [this] { tools_.fill(); });
        controls_.on(Action::FillOptions, [this] { tools_.showFillForm(); });
        controls_.on(Action::SnapToSound, [this] { tools_.snapToSound(); });
        controls_.on(Action::CopyToRepeats, [this] { tools_.offerRepeats(); });
        controls_.on(Action::Timing, [this] { showTimingForm(desk_, transport_); });
        controls_.on(Action::SongDetails, [this] { showDetailsForm(desk_); });
        controls_.on(Action::Confirm, [this] { test(); });
        controls_.on(Action::Save, [this] { keeper_.save(); });
        controls_.on(Action::Options, [this] {
            transport_.pause();
            keeper_.showMenu();
        });
    }

    PointF pressedAt() const {
        const double unitsPerPixel = shell_.ui.screen().width / shell_.window.width;
        return {shell_.window.pressedAt.x * unitsPerPixel, shell_.window.pressedAt.y * unitsPerPixel};
    }

    void drawField(Ui& ui) {
        const std::shared_ptr<const Hearing>& hearing = desk_.hearing();
        EditScene scene{.session = session_,
                        .waveform = desk_.waveform(),
                        .review = desk_.review(),
                        .sounds = hearing ? std::span(hearing->sounds) : std::span<const HeardSound>(),
                        .lagMs = desk_.lagMs(),
                        .pending = entry_.pending(),
                        .recording = recording_};
        if (!hasPopup()) mouse_.preview(ui.mouse(), scene);
        ui.clipTo(field_.box);
        drawEditField(ui, field_, scene);
        ui.draggable(field_.sheet(), [this](double, bool starting) {
            if (starting) mouse_.press(pressedAt());
        });
        ui.withMenu([this] { mouse_.remove(pressedAt()); });
        ui.draggable(field_.strip().inset(-6, 0), [this](double share, bool) {
            session_.seek(std::lerp(desk_.review().reach.to, desk_.review().reach.from, share), 1);
            transport_.follow();
        });
        ui.clipTo(ui.screen());
    }

    double wallpaperDim() const override { return 0.6; }

    void drawMenu(Ui& ui) override {
        const EditPanels panels{controls_, desk_, transport_, tools_, keeper_, field_.unitsPerMs, recording_};
        Box screen = hintBar(ui, controls_, editHints(recording_));
        panels.drawTitle(ui, titleBar(ui, screen, tr("editor.title")));
        screen.cutBottom(16);
        column_ = screen.centered(EditField::kWidth, screen.height);
        if (hasPopup() && besideForm_) {
            column_.x = std::max(column_.x, kEditFormRight);
        } else {
            const double gap = std::min((column_.x - EditPanels::kWidth) / 2, 2 * kMargin);
            const Box side{0, screen.y + kGap, EditPanels::kWidth, screen.height - kGap};
            panels.drawLeft(ui, {column_.x - gap - side.width, side.y, side.width, side.height});
            if (!recording_) panels.drawRight(ui, {column_.right() + gap, side.y, side.width, side.height});
        }
        field_.box = column_;
        panels.drawClock(ui, field_.box.cutBottom(36));
        drawField(ui);
    }

    EditServices services_;
    EditDesk desk_;
    EditSession& session_ = desk_.session;
    EditKeeper keeper_;
    EditTransport transport_{desk_};
    NoteEntry entry_{desk_, transport_};
    MusicTools tools_{desk_};
    EditField field_;
    EditMouse mouse_{session_, field_};
    // A popup opens in update(), as it may be asked for by the form that it replaces, or during a test.
    std::optional<Popup::Content> waiting_;
    Box column_;
    std::optional<EditNote> hovered_;
    std::optional<std::string> background_;
    bool recording_ = false;
    bool besideForm_ = false;
};

}  // namespace

std::unique_ptr<Screen> editorScreen(Shell& shell, const EditServices& services, const OpenedEdit& opened,
                                     std::optional<Millis> time) {
    return std::make_unique<EditorScreen>(shell, services, opened, time);
}

}  // namespace koolkey
