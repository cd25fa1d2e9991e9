#pragma once

#include "app/opener.h"
#include "app/screen.h"
#include "app/transition.h"
#include "app/work_orders.h"

namespace koolkey {

// The starter songs, which are inside the exe.
SharedSource builtInSets(const EmbeddedFiles& embedded);

// The one singleton. It owns the managers and runs the frames. After construction, one thread calls it.
class Core {
public:
    // The window and the sound device depend on the settings, so they are opened once those are read.
    using OpenMachine = std::function<std::unique_ptr<Machine>(const Profile&)>;

    Core(const CommandLine& options, const Surroundings& surroundings, const OpenMachine& openMachine);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    // Runs the first frame.
    void start();
    // Waits until another frame is due, and runs it.
    void step();
    // All that can be saved has been.
    bool ended() const { return ended_; }
    int exitCode() const { return screens_.exitCode(); }

    Context& context() { return context_; }

private:
    void runFrame(Instant shownAt);
    void readWindow();
    void click();
    void pauseOnClick();
    void updateParts();
    void applySettings();
    void toggleFullscreen();
    void showScreen();
    bool live() const { return inputMode_ == InputMode::Play || inputMode_ == InputMode::Tapping; }
    void paceCoach();
    float menuGain();
    void drawAndPresent();
    void showTitle();
    // Returns when the coming frame will be seen.
    Instant wait();
    void quit();

    const CommandLine& options_;
    Notices notices_;
    Profile profile_;
    SongLibrary library_;
    Coach coach_{profile_, library_};
    std::unique_ptr<Machine> machine_;
    SoundEngine& sound_;
    MenuSounds menuSounds_;
    TimeManager time_;
    KeyManager keys_;
    WindowEvents news_;
    std::optional<BackBuffer> buffer_;
    Transition transition_;
    Ui ui_;
    Errands errands_;
    Wallpaper wallpaper_{errands_, profile_.surroundings().graphics};
    WorkOrders orders_;
    Navigator screens_;
    Context context_;
    Opener opener_;
    Controls everywhere_;
    Bindings::Owner click_;

    bool changed_ = true;
    Instant lastChange_;
    Instant settingsDue_;
    Instant clicksPauseFrom_;
    Instant browsingUntil_;
    double wheelSteps_ = 0;
    std::optional<InputMode> inputMode_;
    std::optional<InputMode> titleMode_;
    std::optional<std::string> title_;
    bool fullscreen_;
    Chord fullscreenChord_;
    DeviceChoice soundDevice_;
    bool ended_ = false;
};

}  // namespace koolkey
