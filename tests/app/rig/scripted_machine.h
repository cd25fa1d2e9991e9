#pragma once

#include <deque>
#include <map>

#include "app/machine.h"
#include "app/rig/fake_ime.h"
#include "audio/fake_output.h"
#include "audio/system_codecs.h"
#include "support/system.h"

namespace koolkey::test {

// A PC without a window, whose time passes only when the game waits. The sound engine is the real one.
class ScriptedMachine final : public Machine, public KeySource {
public:
    static constexpr double kFrameMs = 40;

    explicit ScriptedMachine(const DeviceChoice& device)
        : ScriptedMachine(std::make_unique<FakeOutput>(), device) {}

    // What the test sets.
    WindowEvents events;
    FakeIme ime{events.text};
    bool clockStands = false;
    double shownAfterMs = 8;
    std::function<void()> afterWait;
    std::function<double()> msSinceWait;                        // Without it, a frame takes no time.
    std::function<std::unique_ptr<Surface>(Size)> realSurface;  // A benchmark presents to a real window.
    std::function<std::vector<std::filesystem::path>()> inbox;  // It is asked once the game has opened it.
    std::map<Key, int> virtualKeys;  // These are where the layout differs from the US one.
    FakeOutput& output;

    void setKey(Key key, bool down, Instant at, bool byFocusLoss = false) {
        if (std::exchange(down_[static_cast<std::size_t>(key)], down) != down)
            edges_.push_back({key, down, at, byFocusLoss});
    }
    void releaseKeysUnread() {
        for (int key = 0; key < kKeyCount; ++key) setKey(static_cast<Key>(key), false, now(), true);
    }

    // What the game has done.
    bool waiting = false;  // It is set between frames.
    std::string title;
    InputMode inputMode = InputMode::Menu;
    Rect caret;
    bool fullscreen = false;
    int timesBroughtToFront = 0;
    int pacedFrames = 0;
    std::optional<Picking> askedFor;
    std::string suggestedName;
    std::filesystem::path shownInExplorer;
    std::string copied;
    std::string copiedPicture;
    Image presented;  // What the window would show.
    std::function<void(const std::vector<std::int16_t>&)> onSound;

    Instant now() const override { return output.now() + (msSinceWait ? msSinceWait() : 0); }
    std::string labelOf(Chord chord) const override { return chordText(chord); }
    KeySource& keys() override { return *this; }
    SoundEngine& sound() override { return sound_; }
    std::vector<std::string> soundDeviceNames() const override { return {"Speakers", "Headphones"}; }

    WindowEvents takeEvents() override {
        WindowEvents taken = events;
        events.closeRequested = events.dragged = false;
        events.wheelSteps = 0;
        events.text = {};
        events.chosenSize.reset();
        events.chosenMonitor.reset();
        events.offeredPaths.clear();
        events.savePath.reset();
        return taken;
    }
    void setTitle(const std::string& text) override { title = text; }
    void comeToFront() override { ++timesBroughtToFront; }
    void setFullscreen(bool on) override { fullscreen = on; }
    void setInputMode(InputMode mode, const PerLane<Key>& /*lanes*/) override {
        if (mode != InputMode::Text) ime.complete();
        inputMode = mode;
    }
    void setCaret(const Rect& at) override { caret = at; }
    void abandonComposition() override { ime.abandon(); }
    void askFor(Picking what) override { askedFor = what; }
    void askWhereToSave(const std::string& name) override { suggestedName = name; }
    std::function<void(const std::filesystem::path&)> explorer() override {
        return [this](const std::filesystem::path& path) { shownInExplorer = path; };
    }

    std::string clipboard() override { return copied; }
    void setClipboard(const std::string& text) override { copied = text; }
    std::function<bool(std::string_view)> pictureCopier() override {
        return [this](std::string_view dib) {
            copiedPicture = dib;
            return true;
        };
    }
    int virtualKeyAt(Key place) const override {
        return virtualKeys.contains(place) ? virtualKeys.at(place) : 0;
    }
    std::unique_ptr<Surface> makeSurface(Size size) override {
        return realSurface ? realSurface(size) : std::make_unique<MirroredSurface>(size, presented);
    }
    void noteActivity(std::string_view /*activity*/) override {}
    void openInbox(const std::filesystem::path& /*dataFolder*/) override { inboxIsOpen_ = true; }
    std::vector<std::filesystem::path> takeFromInbox() override {
        return inboxIsOpen_ && inbox ? inbox() : std::vector<std::filesystem::path>();
    }

    Instant waitForNextFrame(int /*limit*/, double /*displayHz*/) override {
        ++pacedFrames;
        pass(kFrameMs);
        return now() + shownAfterMs;
    }
    FramePacing pacing() const override { return {1000 / kFrameMs, true}; }
    void wake() override {}
    void rest(int mostMs) override { pass(edges_.empty() ? std::min<double>(mostMs, kFrameMs) : 0); }

    std::optional<KeyEdge> takeEdge() override {
        if (edges_.empty()) return std::nullopt;
        const KeyEdge edge = edges_.front();
        edges_.pop_front();
        return edge;
    }
    std::optional<SamplingGap> takeGap() override { return std::nullopt; }
    Instant sampledUntil() const override { return now(); }
    std::uint32_t sampleCount() const override { return static_cast<std::uint32_t>(now().ms); }

private:
    ScriptedMachine(std::unique_ptr<FakeOutput> fake, const DeviceChoice& device)
        : output(*fake), sound_(std::move(fake), {}, device, SoundEngine::Threads::None) {}

    void pass(double ms) {
        waiting = true;
        for (const Instant until = output.now() + (clockStands ? 0 : ms); output.now() < until;)
            sound_.work();
        const std::vector<std::int16_t> heard = output.takeWritten();
        if (onSound) onSound(heard);
        if (afterWait) afterWait();
        waiting = false;
    }

    SoundEngine sound_;
    bool inboxIsOpen_ = false;

    std::deque<KeyEdge> edges_;
    std::array<bool, kKeyCount> down_{};
};

}  // namespace koolkey::test
