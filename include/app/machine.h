#pragma once

#include "audio/sound_engine.h"
#include "base/jobs.h"
#include "input/key_manager.h"
#include "input/window_events.h"
#include "play/pacer.h"
#include "render/back_buffer.h"
#include "ui/controls.h"

namespace koolkey {

// The clock, keys, window and sound device, as the Core thread sees them. Tests have one that follows a
// script.
class Machine : public KeyboardInfo {
public:
    // Call it before any other. The jobs must outlive the machine.
    void useJobs(Jobs& jobs) { explorerJobs_.emplace(jobs, Priority::Interactive); }

    virtual KeySource& keys() = 0;
    virtual SoundEngine& sound() = 0;
    virtual std::vector<std::string> soundDeviceNames() const = 0;

    virtual WindowEvents takeEvents() = 0;
    virtual void setTitle(const std::string& title) = 0;
    virtual void comeToFront() = 0;
    virtual void setFullscreen(bool fullscreen) = 0;
    virtual void setInputMode(InputMode mode, const PerLane<Key>& lanes) = 0;
    // The IME puts its list of candidates beside this.
    virtual void setCaret(const Rect& caret) = 0;
    // Makes the IME forget its unfinished text, which a field has kept.
    virtual void abandonComposition() = 0;
    // A size that cannot be allocated throws std::bad_alloc.
    virtual std::unique_ptr<Surface> makeSurface(Size size) = 0;
    // A crash report tells these few words on what the game was doing.
    virtual void noteActivity(std::string_view activity) = 0;

    // From now on, other copies of the game with that data folder can hand paths to this one.
    virtual void openInbox(const std::filesystem::path& dataFolder) = 0;
    // It is quick enough for every frame, and gives nothing before openInbox().
    virtual std::vector<std::filesystem::path> takeFromInbox() = 0;

    virtual void askFor(Picking what) = 0;
    // The answer comes as WindowEvents::savePath. The name's extension is the file's type.
    virtual void askWhereToSave(const std::string& suggestedName) = 0;
    // Explorer can take seconds to answer, so a job asks it.
    void showInExplorer(const std::filesystem::path& path) {
        explorerJobs_->add([show = explorer(), path](Job&) { show(path); });
    }

    virtual std::string clipboard() = 0;
    virtual void setClipboard(const std::string& text) = 0;
    // Returns what puts a packed DIB on the clipboard, and says whether it could. Any thread may call that.
    virtual std::function<bool(std::string_view dib)> pictureCopier() = 0;
    // Returns what Windows calls the key at that place in the layout in use, or 0.
    virtual int virtualKeyAt(Key place) const = 0;

    // `limit` is as Settings::frameLimit. Returns the moment at which the frame will be seen.
    virtual Instant waitForNextFrame(int limit, double displayHz) = 0;
    // Of the frame last waited for.
    virtual FramePacing pacing() const = 0;
    // Ends a rest, or the next one. Any thread may call it.
    virtual void wake() = 0;
    // Waits until there is an event, a key or a wake(), or for `mostMs`.
    virtual void rest(int mostMs) = 0;

private:
    // Returns what shows a file in Explorer. Any thread may call that.
    virtual std::function<void(const std::filesystem::path&)> explorer() = 0;

    std::optional<JobQueue> explorerJobs_;
};

}  // namespace koolkey
