#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/shell.h"
#include "render/back_buffer.h"
#include "ui/controls.h"
#include "ui/popup.h"

namespace koolkey {

// Only the screen on top is updated, drawn and has bindings.
class Screen {
public:
    explicit Screen(Shell& shell)
        : shell_(shell),
          controls_(shell.keys.bindings(), shell.preferences.settings().keys, shell.machine,
                    [&shell](Action action) { shell.menuSounds.answer(action); }),
          loading_(shell.jobs, Priority::Interactive),
          overControls_(controls_) {}
    virtual ~Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    // It is not opened before this is true.
    virtual bool prepare() { return true; }
    // Each time it comes to the top. It sets its bindings here.
    virtual void enter() = 0;
    // The Navigator calls these two.
    void open();
    void leave();
    // These go to the popup if there is one, and else to onText() and onWheel().
    void takeText(const TypedText& typed);
    void takeWheel(int steps);
    virtual void onText(const TypedText& /*typed*/) {}
    // Down the list is positive.
    virtual void onWheel(int /*steps*/) {}
    // Returns whether it has a use for a file that was dropped or picked. The others are opened.
    virtual bool takeFile(const std::filesystem::path& /*file*/) { return false; }
    // The player has closed the window.
    virtual void onClose() {}
    virtual void onMinimised(bool /*minimised*/) {}
    virtual void update() {}
    // `changed` is whether anything has happened that a still picture might show.
    virtual void draw(BackBuffer& buffer, bool changed) = 0;

    // Wants a frame at every tick of the frame limit.
    virtual bool animated() const { return false; }
    // It is about to answer a key, as soon as something has been loaded.
    virtual bool loading() const { return loading_.busy() && !busy(); }
    // A file that is opened meanwhile waits for it to close.
    virtual bool busy() const { return false; }
    virtual InputMode inputMode() const { return InputMode::Menu; }
    InputMode inputModeWithPopup() const { return popup_ && popup_->field() ? InputMode::Text : inputMode(); }
    // For the title bar, after the game's name.
    virtual std::string title() const = 0;

protected:
    // The screen's own keys rest until it is closed.
    void showPopup(Popup::Content content);
    void closePopup();
    bool hasPopup() const { return popup_.has_value(); }
    // It is called before a popup opens or closes.
    virtual void onPopup() {}
    // Whether it is showing its hint bar, and so can list all its keys. It must then call drawOver().
    virtual bool showsHints() const { return false; }
    // Draws the popup and the notices. Call it last.
    void drawOver(Ui& ui);

    Shell& shell_;
    Controls controls_;
    JobQueue loading_;  // Its jobs are cancelled when the screen leaves the top.

private:
    void listKeys();
    void finishPopupText();

    Controls overControls_;  // These are the popup's, or else the key that lists all.
    std::optional<Popup> popup_;
};

// A screen that is drawn over the wallpaper, and only when something has changed.
class MenuScreen : public Screen {
public:
    using Screen::Screen;

    void onMinimised(bool minimised) override;
    void draw(BackBuffer& buffer, bool changed) override;

protected:
    virtual void drawMenu(Ui& ui) = 0;
    bool showsHints() const override { return true; }
    // How much of the wallpaper's light is taken away.
    virtual double wallpaperDim() const { return Wallpaper::kMenuDim; }
    virtual void drawWallpaper(Ui& ui) { shell_.wallpaper.draw(ui.canvas(), wallpaperDim()); }
    void redraw() { redrawDue_ = true; }
    // drawMenu() runs as ever, but paints only there.
    void redraw(const Box& part) { partDue_ = partDue_.united(shell_.ui.pixels(part)); }

private:
    bool redrawDue_ = false;
    Rect partDue_;
};

// The stack of screens. Changes wait for settle(), so a screen is never destroyed inside its own callback.
// Of several changes in one frame, the first counts.
class Navigator {
public:
    void push(std::unique_ptr<Screen> screen) { request(stack_.size(), std::move(screen)); }
    void replace(std::unique_ptr<Screen> screen) { request(stack_.size() - 1, std::move(screen)); }
    void pop() { request(stack_.size() - 1, nullptr); }
    // Closes all but the first screen, and opens this one over it.
    void returnToFirst(std::unique_ptr<Screen> screen) { request(1, std::move(screen)); }
    // The screen under all others, which is never closed. It is only entered when it comes to the top.
    void setFirst(std::unique_ptr<Screen> screen);
    void clear() { stack_.clear(); }
    void quit() { quitting_ = true; }
    // Even if something is unsaved.
    void quitAnyway() { quitting_ = quittingAnyway_ = true; }
    // At once, for quitting: a screen may hold a play that it saves as it goes.
    void closeAllButFirst();
    // Takes back quit(), and opens this screen.
    void stayWith(std::unique_ptr<Screen> screen);

    // The screen on top leaves and is entered again, so that it makes its texts anew.
    void enterAgain() { entered_ = false; }

    // Returns whether another screen is now on top.
    bool settle();
    Screen* top() const { return stack_.back().get(); }
    bool changing() const { return change_.has_value(); }
    bool showsFirst() const { return stack_.size() == 1; }
    // The screen on top is being played. It counts as a play until it closes, paused or covered.
    void notePlay() { playDepth_ = playDepth_.value_or(stack_.size()); }
    bool holdsPlay() const { return playDepth_.has_value(); }
    bool quitting() const { return quitting_; }
    bool quittingAnyway() const { return quittingAnyway_; }

private:
    struct Change {
        std::size_t kept = 0;
        std::unique_ptr<Screen> opened;
        bool waits = false;  // Its screen is not prepared yet, so a later change takes its place.
    };

    void request(std::size_t kept, std::unique_ptr<Screen> opened);

    std::vector<std::unique_ptr<Screen>> stack_;
    std::optional<Change> change_;
    std::optional<std::size_t> playDepth_;
    bool entered_ = false;
    bool quitting_ = false;
    bool quittingAnyway_ = false;
};

}  // namespace koolkey
