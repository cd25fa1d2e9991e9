#pragma once

#include "audio/sound_engine.h"
#include "input/key_source.h"
#include "play/pacer.h"
#include "render/back_buffer.h"
#include "ui/controls.h"
#include "win32/window.h"

namespace koolkey {

// The clock, keys, window and sound device, as the Core thread sees them. Tests have one that follows a
// script.
class Machine : public KeyboardInfo {
public:
    virtual KeySource& keys() = 0;
    virtual SoundEngine& sound() = 0;
    virtual std::vector<std::string> soundDeviceNames() const = 0;

    virtual WindowEvents takeEvents() = 0;
    virtual void setTitle(const std::string& title) = 0;
    virtual void comeToFront() = 0;
    virtual void setFullscreen(bool fullscreen) = 0;
    virtual void setInputMode(InputMode mode, const PerLane<Key>& lanes) = 0;
    virtual void setCaret(POINT at) = 0;
    virtual void present(BackBuffer& buffer) = 0;

    virtual void askFor(Picking what) = 0;
    // The answer comes as WindowEvents::savePath. The name's extension is the file's type.
    virtual void askWhereToSave(const std::string& suggestedName) = 0;
    virtual void showInExplorer(const std::filesystem::path& path) = 0;
    // Any thread may call it, and it may take long.
    virtual Status moveToRecycleBin(const std::filesystem::path& path) = 0;
    virtual std::wstring clipboard() = 0;
    virtual void setClipboard(const std::wstring& text) = 0;

    // `limit` is as Settings::frameLimit. Returns the moment at which the frame will be seen.
    virtual Instant waitForNextFrame(int limit, double displayHz) = 0;
    // Of the frame last waited for.
    virtual FramePacing pacing() const = 0;
    // Until there is news or a key, or for `mostMs`.
    virtual void rest(int mostMs) = 0;
};

}  // namespace koolkey
