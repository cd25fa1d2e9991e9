#pragma once

#include "app/languages.h"
#include "app/opener.h"
#include "app/router.h"
#include "app/screenshots.h"
#include "app/services.h"
#include "app/transition.h"

namespace koolkey {

// The one singleton. It owns the managers and runs the frames. After construction, one thread calls it.
class Core {
public:
    // The window and the sound device depend on the settings, so they are opened once those are read.
    using OpenMachine = std::function<std::unique_ptr<Machine>(Preferences&)>;

    Core(const CommandLine& options, const Environment& environment, const OpenMachine& openMachine);
    ~Core() { app_.jobs.setWake(nullptr); }
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    // Runs the first frame.
    void start();
    // Waits until another frame is due, and runs it.
    void step();
    // All that can be saved has been.
    bool ended() const { return ended_; }
    int exitCode() const { return app_.script.exitCode(); }

    Shell& shell() { return shell_; }
    Services& services() { return app_; }
    Opener& opener() { return opener_; }

private:
    void runFrame(Instant shownAt);
    void readWindow();
    void click();
    void pauseOnClick();
    void updateParts();
    void applySettings();
    void bindEverywhere();
    void showScreen();
    bool live() const { return inputMode_ == InputMode::Play || inputMode_ == InputMode::Tapping; }

    float menuGain();
    void drawAndPresent();
    void showTitle();
    // Returns when the coming frame will be seen.
    Instant wait();
    void quit();

    Services app_;
    Preferences& preferences_ = app_.preferences;
    // It is not among the services, since the commands that use those are English.
    Languages languages_{app_.environment, preferences_.settings(), app_.notices};
    LanguageWatch language_;
    std::unique_ptr<Machine> machine_;
    SoundEngine& sound_;
    MenuSounds menuSounds_;
    TimeManager time_;
    KeyManager keys_;
    WindowEvents window_;
    std::optional<BackBuffer> buffer_;
    Transition transition_;
    Ui ui_;
    Wallpaper wallpaper_{app_.jobs, app_.environment.graphics};
    Navigator screens_;
    Shell shell_;
    Opener opener_{shell_, app_};
    Router router_{shell_, app_, opener_};
    JobQueue checks_{app_.jobs, Priority::Background};
    Screenshots screenshots_{shell_, app_.environment.data};
    Controls everywhere_;
    Bindings::Owner click_;

    bool changed_ = true;
    Instant lastChange_;
    Instant settingsDue_;
    Instant clicksPauseFrom_;
    Instant retryDue_;
    double wheelSteps_ = 0;
    Rect caret_;
    std::optional<InputMode> inputMode_;
    std::optional<InputMode> titleMode_;
    std::optional<std::string> title_;
    bool fullscreen_;
    std::optional<KeyMap> boundKeys_;
    bool screenshotDue_ = false;
    DeviceChoice soundDevice_;
    bool ended_ = false;
};

}  // namespace koolkey
