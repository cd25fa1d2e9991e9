#include <cmath>

#include "app/router.h"
#include "app/services.h"
#include "app/stage/auto_loop.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr PerHudPart<std::string_view> kHudPartNames{{"layout.judgement", "layout.error_bar", "layout.combo",
                                                      "layout.life", "layout.score", "layout.pace",
                                                      "layout.counts", "layout.title", "layout.progress"}};

void copyLayout(const Settings& from, Settings& to) {
    to.hud = from.hud;
    to.noteSize = from.noteSize;
    for (const HudPart part : kHudParts) to.*Settings::switchOf(part) = from.*Settings::switchOf(part);
}

// Moves, resizes and hides the parts of the display, over a map that plays by itself.
class LayoutScreen final : public Screen {
public:
    LayoutScreen(Shell& shell, Skins& skins, MapSyncer& syncer, SharedMap map)
        : Screen(shell),
          skins_(skins),
          settings_(shell.preferences.settings()),
          stage_(shell, skins, syncer, std::move(map), {.lifeGauge = true}),
          loop_(shell, stage_, !settings_.motion) {
        constexpr double kSamplePace = 0.42;
        stage_.setPace(kSamplePace);
    }

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        stage_.setRival(tr("field.best"));
        stage_.loadSound({});
        loop_.start(previewSpan(*stage_.played()));
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
        controls_.onRepeated(Action::NextTab, [this] { selected_ = (selected_ + 1) % kEntries; });
        controls_.onRepeated(Action::PreviousTab,
                             [this] { selected_ = (selected_ + kEntries - 1) % kEntries; });
        controls_.onRepeated(Action::Left, [this] { nudge(-1, 0); });
        controls_.onRepeated(Action::Right, [this] { nudge(1, 0); });
        controls_.onRepeated(Action::Up, [this] { nudge(0, -1); });
        controls_.onRepeated(Action::Down, [this] { nudge(0, 1); });
        controls_.onRepeated(Action::MarkUp, [this] { onWheel(-1); });
        controls_.onRepeated(Action::MarkDown, [this] { onWheel(1); });
        controls_.on(Action::Confirm, [this] { toggle(); });
        controls_.on(Action::Remove, [this] { resetSelected(); });
        controls_.on(Action::Undo, [this] {
            if (beforeReset_) resetAllOrUndo();
        });
    }

    void onWheel(int steps) override {
        if (selected_ != kResetAll) resize(size(selected_) - steps * kSizeStep);
    }

    void update() override {
        if (std::exchange(skin_, skins_.generation()) != skins_.generation()) stage_.restyle();
        stage_.update();
        loop_.update();
    }

    // Frames and notices lie over the moving playfield, so all is drawn anew each time.
    void draw(BackBuffer& buffer, bool changed) override {
        if (!changed && !animated()) return;
        Ui& ui = shell_.ui;
        shell_.wallpaper.draw(buffer.canvas());
        ui.begin(buffer.canvas());
        Box screen = hintBar(ui, controls_,
                             {{Action::NextTab, tr("layout.next")},
                              {Action::Left, tr("layout.across"), Action::Right},
                              {Action::MarkUp, tr("layout.size"), Action::MarkDown},
                              {Action::Confirm, tr("layout.toggle")},
                              {Action::Back, tr("ui.done")},
                              {Action::Up, tr("layout.up_down"), Action::Down},
                              {Action::Remove, tr("layout.reset")},
                              {Action::Undo, tr("layout.undo")}});
        Box bar = titleBar(ui, screen, tr("layout.heading"));
        const std::string done = tr("ui.done");
        const Box corner = bar.cutRight(buttonWidth(ui, done) + 20, kMargin);
        button(ui, corner.centered(corner.width, 34), done, controls_, Action::Back);
        ui.text(tr("layout.help"), bar, kBodyStyle.in(kMuted));
        Box body = screen.inset(kMargin, 16);
        const Box list = body.cutLeft(284, kGap);
        ui.panel(list);
        drawList(ui, list.inset(16, 12));
        drawPreview(ui, buffer, body);
        drawOver(ui);
        buffer.markAllDirty();
    }

    bool animated() const override { return settings_.motion; }
    std::string title() const override { return tr("layout.window", nameOf(selected_)); }

private:
    // The list has the parts, then the notes, which only have a size, and last a button.
    static constexpr int kNotes = static_cast<int>(kHudParts.size());
    static constexpr int kResetAll = kNotes + 1;
    static constexpr int kEntries = kResetAll + 1;
    static constexpr int kSizeStep = 5;

    bool showsHints() const override { return true; }

    std::string nameOf(int entry) const {
        if (entry == kResetAll) return tr(beforeReset_ ? "layout.undo" : "layout.reset_all");
        return tr(entry == kNotes ? "layout.notes" : kHudPartNames[kHudParts[entry]]);
    }
    HudPart part() const { return kHudParts[selected_]; }
    bool& shown(int entry) { return settings_.*Settings::switchOf(kHudParts[entry]); }
    int& size(int entry) {
        return entry == kNotes ? settings_.noteSize : settings_.hud[kHudParts[entry]].size;
    }
    SettingRange sizes() const { return selected_ == kNotes ? Settings::kNoteSizes : Settings::kHudSizes; }

    void onChange() {
        beforeReset_.reset();
        selected_ == kNotes ? stage_.restyle() : stage_.rearrangeHud();
    }

    void nudge(int right, int down) {
        if (selected_ >= kNotes || !hud_) return;
        const int step = std::max(preview_.height / 100, 1);
        const HudSpot spot = hud_->reachable(part());
        settings_.hud[part()] = hud_->placeAt(part(), spot.x + right * step, spot.y + down * step);
        onChange();
    }

    void resize(double percent) {
        const int wanted =
            std::clamp(roundToInt(percent / kSizeStep) * kSizeStep, sizes().least, sizes().most);
        if (std::exchange(size(selected_), wanted) != wanted) onChange();
    }

    void toggle() {
        if (selected_ == kResetAll) return resetAllOrUndo();
        if (selected_ == kNotes) return;
        shown(selected_) = !shown(selected_);
        onChange();
    }

    void resetSelected() {
        if (selected_ == kResetAll) return;
        resize(100);
        if (selected_ == kNotes) return;
        settings_.hud[part()] = {};
        shown(selected_) = true;
        onChange();
    }

    void resetAllOrUndo() {
        const std::optional<Settings> undone = std::exchange(beforeReset_, std::nullopt);
        if (!undone) beforeReset_ = settings_;
        copyLayout(undone.value_or(Settings{}), settings_);
        stage_.restyle();
    }

    void grab(int entry) {
        selected_ = entry;
        grabbed_ = hud_->reachable(part());
        grabbedSize_ = size(entry);
        grabbedAt_ = shell_.window.pressedAt;
    }

    // Near its standard place it snaps to that, which is how a part is centred on the stage.
    void dragPart() {
        const Point mouse = shell_.window.mouse;
        settings_.hud[part()] = hud_->placeAt(part(), grabbed_.x + mouse.x - grabbedAt_.x,
                                              grabbed_.y + mouse.y - grabbedAt_.y, preview_.height / 80);
        onChange();
    }

    void dragCorner() {
        const auto distance = [this](Point to) {
            return std::hypot(to.x - preview_.x - grabbed_.x, to.y - preview_.y - grabbed_.y);
        };
        resize(grabbedSize_ * distance(shell_.window.mouse) / std::max(distance(grabbedAt_), 1.0));
    }

    void drawList(Ui& ui, Box box) {
        button(
            ui, box.cutBottom(32, 8), nameOf(kResetAll), [this] { resetAllOrUndo(); },
            selected_ == kResetAll ? ButtonKind::Lit : ButtonKind::Plain);
        if (selected_ != kResetAll) {
            button(ui, box.cutBottom(32, 6), tr("layout.reset"), controls_, Action::Remove);
            drawSizeSlider(ui, box.cutBottom(36, 8));
        }
        for (int entry = 0; entry <= kNotes; ++entry) {
            const Box row = box.cutTop(40).inset(-6, 2);
            const bool hovered = ui.clickable(row, [this, entry] { selected_ = entry; });
            if (entry == selected_ || hovered) ui.slab(row, entry == selected_ ? kLine : kRaised);
            Box line = row.inset(14, 0);
            if (entry != kNotes) {
                const Box lever = line.cutRight(44);
                ui.clickable(lever, [this, entry] {
                    selected_ = entry;
                    toggle();
                });
                toggleSwitch(ui, lever, shown(entry));
            }
            const Style style = kBodyStyle.in(entry == kNotes || shown(entry) ? kText : kMuted);
            drawFitted(ui, nameOf(entry), line, style);
        }
    }

    void drawSizeSlider(Ui& ui, Box box) {
        ui.fill({box.x, box.y - 4, box.width, 1}, kRaised);
        box.cutLeft(ui.text(tr("layout.size"), box, kBodyStyle), kGap + 4);
        ui.text(std::to_string(size(selected_)) + "%", box.cutRight(48, kGap), kStrongStyle.atRight());
        const double span = sizes().most - sizes().least;
        ui.draggable(box, [this, span](double share, bool) { resize(sizes().least + share * span); });
        const double share = (size(selected_) - sizes().least) / span;
        progressBar(ui, box.centered(box.width, 4), share);
        ui.dot({box.across(share), box.centerY()}, 7, kText);
    }

    // In the shape of the window, so that it shows what a play will.
    void drawPreview(Ui& ui, BackBuffer& buffer, const Box& room) {
        constexpr double kBorder = 10;
        const Box whole = ui.screen();
        const double zoom =
            std::min((room.width - 2 * kBorder) / whole.width, (room.height - 2 * kBorder) / whole.height);
        const Box box = room.centered(whole.width * zoom, whole.height * zoom);
        ui.panel(box.inset(-kBorder / 2), kLine);
        preview_ = ui.pixels(box);
        stage_.invalidate();
        stage_.draw(buffer, preview_, loop_.time(), false);
        hud_ = stage_.hud();
        for (int entry = kNotes - 1; entry >= 0; --entry) {
            if (entry != selected_ && shown(entry)) drawFrame(ui, box, entry);
        }
        if (selected_ < kNotes) drawFrame(ui, box, selected_);
    }

    void drawFrame(Ui& ui, const Box& preview, int entry) {
        constexpr double kThinnest = 12;
        const HudSpot spot = hud_->reachable(kHudParts[entry]);
        if (spot.area.empty()) return;
        const double scale = preview.width / preview_.width;
        Box frame{preview.x + spot.area.x * scale, preview.y + spot.area.y * scale, spot.area.width * scale,
                  spot.area.height * scale};
        frame = frame.centered(std::max(frame.width + 4, kThinnest), std::max(frame.height, kThinnest));
        const bool hovered = ui.draggable(
            frame, [this, entry](double, bool starting) { starting ? grab(entry) : dragPart(); });
        if (entry != selected_) return ui.outline(frame, kText.faded(hovered ? 0.9 : 0.28), 4, 1);

        const Color color = shown(entry) ? kAccent : kMuted;
        ui.panel(frame, color.faded(0.1), 4);
        ui.outline(frame, color, 4);
        // The corner that is furthest from the point which the part grows around.
        const PointF corner{spot.x >= spot.area.right() ? frame.x : frame.right(),
                            spot.y > spot.area.y + spot.area.height * 0.9 ? frame.y : frame.bottom()};
        const bool onCorner =
            ui.draggable(Box{corner.x, corner.y}.centered(16, 16),
                         [this, entry](double, bool starting) { starting ? grab(entry) : dragCorner(); });
        ui.dot(corner, onCorner ? 8 : 6, color);
        ui.dot(corner, 3, kBackground);
    }

    const Skins& skins_;
    Settings& settings_;
    Stage stage_;
    AutoLoop loop_;
    int skin_ = 0;
    int selected_ = 0;
    std::optional<Settings> beforeReset_;

    // As they were last drawn.
    Rect preview_;
    std::optional<HudLayout> hud_;

    HudSpot grabbed_;
    int grabbedSize_ = 100;
    Point grabbedAt_{};
};

}  // namespace

std::unique_ptr<Screen> Router::layout(SharedMap previewed) {
    return std::make_unique<LayoutScreen>(shell_, app_.skins, app_.syncer, std::move(previewed));
}

}  // namespace koolkey
