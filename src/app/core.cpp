#include "app/core.h"

#include <thread>

#include "app/screens/screens.h"

namespace koolkey {
namespace {

// For this long after anything happens, work on other threads is likely to end, and is looked for often.
constexpr double kAlertMs = 600;
constexpr double kLongestUnsavedMs = 3000;
// A click this soon is the one that gave the focus, or the second of a double click that began the play.
constexpr double kStrayClickMs = 400;
constexpr int kAlertRestMs = 8;
constexpr int kStillRestMs = 250;

}  // namespace

SharedSource builtInSets(const EmbeddedFiles& embedded) {
    std::map<std::string, Folder> sets;
    for (const std::string& name : embedded.setNames()) sets.emplace(name, embedded.folder("maps/" + name));
    return builtInSource(std::move(sets));
}

Core::Core(const CommandLine& options, const Surroundings& surroundings, const OpenMachine& openMachine)
    : options_(options),
      notices_(surroundings.logWarning),
      profile_(options, surroundings, notices_),
      library_(profile_.data(), builtInSets(surroundings.embedded), profile_.songSources()),
      machine_(openMachine(profile_)),
      sound_(machine_->sound()),
      menuSounds_(surroundings.embedded),
      time_(machine_->now()),
      keys_(machine_->keys()),
      ui_(surroundings.graphics.makeTypesetter()),
      context_{options,
               *machine_,
               profile_.surroundings().graphics,
               profile_.surroundings().embedded,
               news_,
               time_,
               keys_,
               sound_,
               menuSounds_,
               profile_,
               library_,
               coach_,
               notices_,
               ui_,
               errands_,
               wallpaper_,
               orders_,
               screens_},
      opener_(context_),
      everywhere_(keys_.bindings(), profile_.settings().keys, *machine_),
      fullscreen_(profile_.fullscreen()),
      soundDevice_(profile_.soundDevice()) {}

void Core::start() {
    click_ = keys_.bindings().add("click", {Key::MouseLeft},
                                  {.press = [this] { click(); }, .release = [this] { ui_.releaseMouse(); }});
    screens_.setFirst(songSelectScreen(context_));
    std::vector<std::filesystem::path> paths(options_.paths.size());
    std::ranges::transform(options_.paths, paths.begin(), pathFromUtf8);
    opener_.open(paths, options_.chart);
    applySettings();
    showScreen();
    runFrame(machine_->now());
    if (ended_) return;
    // Nothing that the first frame can do without comes before it.
    if (const Status writable = profile_.data().checkWritable(); !writable)
        notices_.warn(writable.error().message);
    if (!options_.resultFile) opener_.startTakingArchives();
}

void Core::step() {
    if (inputMode_ != InputMode::Play) profile_.prepareSkin();
    runFrame(wait());
}

void Core::runFrame(Instant shownAt) {
    time_.update(machine_->now(), shownAt);
    const bool wasLive = live();
    readWindow();
    keys_.update();
    pauseOnClick();
    screens_.top()->update();
    if (news_.closeRequested) {
        screens_.top()->onClose();
        screens_.quit();
    }
    updateParts();
    if (screens_.quitting()) quit();
    if (ended_) return;
    showScreen();
    paceCoach();
    menuSounds_.finishFrame(sound_, wasLive || live() ? 0 : menuGain());
    if (!news_.minimised) drawAndPresent();
    if (std::exchange(changed_, false)) {
        lastChange_ = time_.frameTime();
        showTitle();
    }
    time_.finishFrame(machine_->now());
    errands_.release();
}

void Core::quit() {
    sound_.stop();
    screens_.closeAllButFirst();
    profile_.rememberBuffers(sound_.deviceStatus().learnt);
    const Warnings unsaved = profile_.saveEverything();
    // A script or a Windows that is shutting down would wait in vain for an answer.
    const bool mayAsk = !options_.resultFile && !news_.sessionEnding && !screens_.quittingAnyway();
    if (!unsaved.empty() && mayAsk) return screens_.stayWith(unsavedScreen(context_));

    for (const std::string& problem : unsaved) notices_.warn(problem + " It is lost.");
    opener_.stop();
    if (unsaved.empty()) notices_.warn(profile_.saveEverything());  // What an import has just chosen.
    if (options_.resultFile && !screens_.concluded()) {
        notices_.warn("The game ended before a play did, so there is no result.");
        screens_.noteRefusal();
    }
    screens_.clear();
    ended_ = true;
}

void Core::readWindow() {
    const auto stateBefore = std::pair(news_.focused, news_.minimised);
    news_ = machine_->takeEvents();
    Screen& screen = *screens_.top();
    if (news_.minimised != stateBefore.second) screen.onMinimised(news_.minimised);
    if (news_.focused && !stateBefore.first) {
        clicksPauseFrom_ = time_.frameTime() + kStrayClickMs;
        profile_.osuPlays().lookAgain();
    }
    profile_.rememberWindow(news_);
    wheelSteps_ += news_.wheelSteps;
    const int wholeSteps = static_cast<int>(wheelSteps_);
    wheelSteps_ -= wholeSteps;
    if (wholeSteps != 0) screen.onWheel(-wholeSteps);
    if (!news_.typed.empty()) screen.onText(news_.typed);
    // A script waits for the result of its own map.
    if (!options_.resultFile && !news_.offeredPaths.empty()) opener_.open(news_.offeredPaths);
    const bool hoverChanged = ui_.moveMouse(news_.mouse.x, news_.mouse.y);
    changed_ = changed_ || hoverChanged || wholeSteps != 0 || !news_.typed.empty() ||
               std::pair(news_.focused, news_.minimised) != stateBefore;
}

void Core::click() {
    if (ui_.pressMouse(news_.pressedAt.x, news_.pressedAt.y)) menuSounds_.ask(MenuSound::Toggle);
}

void Core::pauseOnClick() {
    if (inputMode_ != InputMode::Play) return;
    const auto pauses = [this](const KeyEdge& edge) {
        const auto hasButton = [&](const ActionInfo& info) {
            return (info.places & kOnStage) != 0 &&
                   chordOf(info.action, profile_.settings().keys).key == edge.key;
        };
        return edge.down && isMouseButton(edge.key) && edge.sampledAt >= clicksPauseFrom_ &&
               std::ranges::none_of(actionTable(), hasButton);
    };
    if (std::ranges::any_of(keys_.edges(), pauses)) everywhere_.press(Action::Back);
}

float Core::menuGain() {
    const float share = static_cast<float>(profile_.settings().menuVolume) / 100;
    return profile_.volumes().master * share * share;
}

void Core::updateParts() {
    opener_.takeHandedArchives();
    changed_ = changed_ || !keys_.states().active().empty();
    if (inputMode_ != InputMode::Play) {
        changed_ = library_.poll() || changed_;
        changed_ = profile_.followOsuPlays(library_) || changed_;
        changed_ = profile_.lags().takeChanged() || changed_;
        changed_ = coach_.update() || changed_;
        opener_.update();
        notices_.warn(library_.takeWarnings());
        // Once the player has stopped changing things, or at the latest after a while.
        if (time_.frameTime() - lastChange_ >= kAlertMs || time_.frameTime() > settingsDue_) {
            profile_.rememberBuffers(sound_.deviceStatus().learnt);
            profile_.saveSettings();
            settingsDue_ = time_.frameTime() + kLongestUnsavedMs;
        }
        profile_.followSaves(time_.frameTime());
        applySettings();
    } else if (fullscreen_ != profile_.fullscreen()) {
        applySettings();
    }
    changed_ = notices_.update(time_.frameTime()) || changed_;
}

void Core::applySettings() {
    sound_.setVolumes(profile_.volumes());
    if (profile_.soundDevice() != soundDevice_) {
        soundDevice_ = profile_.soundDevice();
        sound_.chooseDevice(soundDevice_);
    }
    if (std::exchange(fullscreen_, profile_.fullscreen()) != profile_.fullscreen())
        machine_->setFullscreen(fullscreen_);
    if (const Chord chord = chordOf(Action::Fullscreen, profile_.settings().keys);
        std::exchange(fullscreenChord_, chord) != chord) {
        everywhere_.clear();
        everywhere_.on(Action::Fullscreen, [this] { toggleFullscreen(); });
    }
}

void Core::toggleFullscreen() {
    const bool isLanePress = inputMode_ == InputMode::Play &&
                             std::ranges::count(laneKeys(profile_.settings().keys), fullscreenChord_.key) > 0;
    if (!isLanePress) profile_.fullscreen() = !profile_.fullscreen();
}

void Core::showScreen() {
    if (screens_.settle()) {
        ui_.forgetClickables();
        if (buffer_ && profile_.settings().motion) transition_.begin(*buffer_);
        changed_ = true;
    }
    const InputMode mode = screens_.top()->inputMode();
    if (mode == InputMode::Play || mode == InputMode::Tapping) screens_.notePlay();
    if (std::exchange(inputMode_, mode) == mode) return;
    machine_->setInputMode(mode, laneKeys(profile_.settings().keys));
    library_.setPaused(live());
    profile_.osuPlays().setPaused(live());
    clicksPauseFrom_ = machine_->now() + kStrayClickMs;
    changed_ = true;
}

// A low priority does not keep its thread off the heap's lock, and Wine ignores it.
void Core::paceCoach() {
    constexpr double kBrowsingMs = 400;
    if (!keys_.edges().empty() || !news_.typed.empty() || news_.wheelSteps != 0)
        browsingUntil_ = time_.frameTime() + kBrowsingMs;
    coach_.setPaused(live() || (inputMode_ == InputMode::Text && time_.frameTime() < browsingUntil_));
}

void Core::drawAndPresent() {
    const Size size{std::max(news_.width, 1), std::max(news_.height, 1)};
    if (!buffer_ || buffer_->size() != size) {
        buffer_.reset();
        buffer_.emplace(machine_->makeSurface(size));
        ui_.begin(buffer_->canvas());
        changed_ = true;
    }
    changed_ = wallpaper_.update(size) || changed_;
    screens_.top()->draw(*buffer_, changed_);
    if (news_.needsPresent) buffer_->markAllDirty();
    transition_.present(*buffer_, machine_->now());
}

void Core::showTitle() {
    if (inputMode_ == InputMode::Play && titleMode_ == inputMode_) return;  // Making a title allocates.
    titleMode_ = inputMode_;
    const std::string title = screens_.top()->title();
    if (std::exchange(title_, title) == title) return;
    machine_->setTitle(title.empty() ? "Koolkey" : "Koolkey - " + title);
    machine_->noteActivity(title.empty() ? "Song select" : title);
}

Instant Core::wait() {
    if ((screens_.top()->animated() || transition_.running()) && !news_.minimised)
        return machine_->waitForNextFrame(profile_.frameLimit(), news_.displayHz);
    const bool alert = machine_->now() - lastChange_ < kAlertMs || opener_.busy();
    machine_->rest(alert && !news_.minimised ? kAlertRestMs : kStillRestMs);
    return machine_->now();
}

}  // namespace koolkey
