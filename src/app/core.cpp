#include "app/core.h"
#include "base/message.h"
#include "base/text.h"

namespace koolkey {
namespace {

// For this long after a change, timers such as a held key's repeat are likely to be due.
constexpr double kAlertMs = 300;
constexpr double kSettledMs = 600;
constexpr double kRetrySavesMs = 2000;
constexpr double kLongestUnsavedMs = 3000;
// A click this soon is the one that gave the focus, or the second of a double click that began the play.
constexpr double kStrayClickMs = 400;
// A key or the wheel should have been answered by then, search and all.
constexpr std::chrono::milliseconds kAnswerTime{60};
constexpr int kAlertRestMs = 8;
constexpr int kStillRestMs = 250;

}  // namespace

Core::Core(const CommandLine& options, const Environment& environment, const OpenMachine& openMachine)
    : app_(options, environment),
      machine_(openMachine(preferences_)),
      sound_(machine_->sound()),
      menuSounds_(environment.embedded),
      time_(machine_->now()),
      keys_(machine_->keys()),
      ui_(environment.graphics.makeTypesetter()),
      shell_{*machine_,
             app_.environment.graphics,
             app_.environment.embedded,
             window_,
             time_,
             keys_,
             sound_,
             menuSounds_,
             preferences_,
             languages_,
             app_.notices,
             ui_,
             app_.jobs,
             wallpaper_,
             app_.standings,
             screens_,
             router_},
      everywhere_(keys_.bindings(), preferences_.settings().keys, *machine_),
      fullscreen_(preferences_.fullscreen()),
      soundDevice_(preferences_.soundDevice()) {
    useDateFormat(environment.dateFormat);
    machine_->useJobs(app_.jobs);
    app_.jobs.setWake([machine = machine_.get()] { machine->wake(); });
}

void Core::start() {
    click_ = keys_.bindings().add("click", {Key::MouseLeft},
                                  {.press = [this] { click(); }, .release = [this] { ui_.releaseMouse(); }});
    screens_.setFirst(router_.songSelect());
    if (app_.environment.welcomes && preferences_.isFirstRun() && app_.options.paths.empty())
        screens_.push(router_.welcome());
    opener_.openCommandLine();
    applySettings();
    showScreen();
    runFrame(machine_->now());
    if (ended_) return;
    // Nothing that the first frame can do without comes before it.
    checks_.add([data = app_.environment.data](Job& job) {
        if (const Status writable = data.checkWritable(); !writable)
            job.warnings.push_back(writable.error().message);
    });
    app_.skins.prepare();
    if (!app_.script.wantsResult()) opener_.startTakingArchives();
    if (!app_.script.wantsResult()) router_.offerUnsavedEdit(checks_);
}

void Core::step() {
    runFrame(wait());
}

void Core::runFrame(Instant shownAt) {
    time_.update(machine_->now(), shownAt);
    const bool wasLive = live();
    changed_ = app_.jobs.runCompletions() || changed_;
    readWindow();
    changed_ = keys_.update() || changed_;
    if (std::ranges::any_of(keys_.edges(), &KeyEdge::down) || !window_.text.empty() ||
        window_.wheelSteps != 0)
        app_.jobs.giveWay(kAnswerTime);
    pauseOnClick();
    screens_.top()->update();
    if (window_.closeRequested) {
        screens_.top()->onClose();
        screens_.quit();
    }
    updateParts();
    if (screens_.quitting()) quit();
    if (ended_) return;
    showScreen();

    // A key that starts a play has no sound, which shows only once its map is loaded.
    const bool undecided = !live() && (screens_.top()->loading() || screens_.changing());
    if (!undecided) menuSounds_.finishFrame(sound_, wasLive || live() ? 0 : menuGain());
    if (!window_.minimised) drawAndPresent();
    if (std::exchange(changed_, false)) {
        lastChange_ = time_.frameTime();
        showTitle();
    }
    time_.finishFrame(machine_->now());
}

// docs/architecture.md explains the steps.
void Core::quit() {
    using std::chrono::milliseconds;
    sound_.stop();
    screens_.closeAllButFirst();
    preferences_.rememberBuffers(sound_.deviceStatus().tuned);
    preferences_.save();
    app_.saver.retry();
    // A script or a Windows that is shutting down would wait in vain for an answer, so the disk gets longer.
    const bool unattended = app_.script.wantsResult() || window_.sessionEnding;
    app_.jobs.drain(milliseconds(unattended ? 4000 : 250), Priority::Save);
    if (!app_.saver.allSaved() && !unattended && !screens_.quittingAnyway())
        return screens_.stayWith(router_.unsaved());

    screens_.clear();
    opener_.stop();
    app_.close();
    app_.jobs.drain(milliseconds(300));
    opener_.finish();
    preferences_.save();  // An import may just have chosen a map or a skin.
    app_.jobs.drain(milliseconds(app_.saver.busy() ? 150 : 0), Priority::Save);
    for (const Message& problem : app_.saver.problems()) app_.notices.warn(msg("file.lost", problem));
    app_.script.finish();
    ended_ = true;
}

void Core::readWindow() {
    const auto stateBefore = std::pair(window_.focused, window_.minimised);
    window_ = machine_->takeEvents();
    Screen& screen = *screens_.top();
    if (window_.minimised != stateBefore.second) screen.onMinimised(window_.minimised);
    if (window_.focused && !stateBefore.first) {
        clicksPauseFrom_ = time_.frameTime() + kStrayClickMs;
        app_.history.refresh();
    }
    preferences_.rememberWindow(window_);
    wheelSteps_ += window_.wheelSteps;
    const int wholeSteps = static_cast<int>(wheelSteps_);
    wheelSteps_ -= wholeSteps;
    if (wholeSteps != 0) screen.takeWheel(-wholeSteps);
    if (!window_.text.empty()) screen.takeText(window_.text);
    std::erase_if(window_.offeredPaths, std::bind_front(&Screen::takeFile, &screen));
    // A script waits for the result of its own map.
    if (!app_.script.wantsResult() && !window_.offeredPaths.empty()) opener_.open(window_.offeredPaths);
    const bool hoverChanged = ui_.moveMouse(window_.mouse.x, window_.mouse.y);
    changed_ = changed_ || hoverChanged || wholeSteps != 0 || !window_.text.empty() ||
               std::pair(window_.focused, window_.minimised) != stateBefore;
}

void Core::click() {
    if (ui_.pressMouse(window_.pressedAt.x, window_.pressedAt.y)) menuSounds_.ask(MenuSound::Toggle);
}

void Core::pauseOnClick() {
    if (inputMode_ != InputMode::Play) return;
    const auto pauses = [this](const KeyEdge& edge) {
        const auto hasButton = [&](const ActionInfo& info) {
            return (info.places & kOnStage) != 0 &&
                   chordOf(info.action, preferences_.settings().keys).key == edge.key;
        };
        return edge.down && isMouseButton(edge.key) && edge.sampledAt >= clicksPauseFrom_ &&
               std::ranges::none_of(actionTable(), hasButton);
    };
    if (std::ranges::any_of(keys_.edges(), pauses)) everywhere_.press(Action::Back);
}

float Core::menuGain() {
    const float share = static_cast<float>(preferences_.settings().menuVolume) / 100;
    return preferences_.volumes().master * share * share;
}

void Core::updateParts() {
    opener_.takeHandedArchives();
    if (inputMode_ != InputMode::Play) {
        opener_.update();
        app_.update();
        // Once the player has stopped changing things, or at the latest after a while.
        if (time_.frameTime() - lastChange_ >= kSettledMs || time_.frameTime() > settingsDue_) {
            preferences_.rememberBuffers(sound_.deviceStatus().tuned);
            preferences_.save();
            settingsDue_ = time_.frameTime() + kLongestUnsavedMs;
        }
        if (time_.frameTime() >= retryDue_) {
            retryDue_ = time_.frameTime() + kRetrySavesMs;
            app_.saver.retry();
        }
        applySettings();
    } else if (fullscreen_ != preferences_.fullscreen()) {
        applySettings();
    }
    changed_ = app_.notices.update(time_.frameTime()) || changed_;
}

void Core::applySettings() {
    sound_.setVolumes(preferences_.volumes());
    if (preferences_.soundDevice() != soundDevice_) {
        soundDevice_ = preferences_.soundDevice();
        sound_.chooseDevice(soundDevice_);
    }
    if (std::exchange(fullscreen_, preferences_.fullscreen()) != preferences_.fullscreen())
        machine_->setFullscreen(fullscreen_);
    if (boundKeys_ != preferences_.settings().keys) bindEverywhere();
}

void Core::bindEverywhere() {
    boundKeys_ = preferences_.settings().keys;
    everywhere_.clear();
    const auto bind = [this](Action action, bool& toggled) {
        const bool isLaneKey =
            std::ranges::count(laneKeys(*boundKeys_), chordOf(action, *boundKeys_).key) > 0;
        everywhere_.on(action, [this, isLaneKey, &toggled] {
            if (!isLaneKey || !live()) toggled = !toggled;
        });
    };
    bind(Action::Fullscreen, preferences_.fullscreen());
    bind(Action::Screenshot, screenshotDue_);
}

void Core::showScreen() {
    if (language_.changed()) screens_.enterAgain();
    if (screens_.settle()) {
        ui_.forgetClickables();
        if (buffer_ && preferences_.settings().motion) transition_.begin(*buffer_);
        changed_ = true;
    }
    const InputMode mode = screens_.top()->inputModeWithPopup();
    if (mode == InputMode::Play || mode == InputMode::Tapping) screens_.notePlay();
    if (std::exchange(inputMode_, mode) == mode) return;
    machine_->setInputMode(mode, laneKeys(preferences_.settings().keys));
    app_.jobs.setPaused(live());
    clicksPauseFrom_ = machine_->now() + kStrayClickMs;
    changed_ = true;
}

void Core::drawAndPresent() {
    const Size size{std::max(window_.width, 1), std::max(window_.height, 1)};
    if (!buffer_ || buffer_->size() != size) {
        buffer_.reset();
        buffer_.emplace(machine_->makeSurface(size));
        ui_.begin(buffer_->canvas());
        changed_ = true;
    }
    wallpaper_.update(size);
    screens_.top()->draw(*buffer_, changed_);
    if (std::exchange(caret_, ui_.caret()) != ui_.caret()) machine_->setCaret(caret_);
    if (window_.needsPresent) buffer_->markAllDirty();
    transition_.present(*buffer_, machine_->now());
    if (std::exchange(screenshotDue_, false)) screenshots_.take(*buffer_, screens_.top()->title());
}

void Core::showTitle() {
    if (inputMode_ == InputMode::Play && titleMode_ == inputMode_) return;  // Making a title allocates.
    titleMode_ = inputMode_;
    const std::string title = screens_.top()->title();
    if (std::exchange(title_, title) == title) return;
    machine_->setTitle(title.empty() ? "Koolkey" : "Koolkey - " + composed(title));
    machine_->noteActivity(title.empty() ? "Song select" : title);
}

Instant Core::wait() {
    if ((screens_.top()->animated() || transition_.running()) && !window_.minimised)
        return machine_->waitForNextFrame(preferences_.frameLimit(), window_.displayHz);
    const bool alert = machine_->now() - lastChange_ < kAlertMs;
    machine_->rest(alert && !window_.minimised ? kAlertRestMs : kStillRestMs);
    return machine_->now();
}

}  // namespace koolkey
