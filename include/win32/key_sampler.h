#pragma once

#include <windows.h>

#include <array>
#include <atomic>
#include <functional>
#include <vector>

#include "base/lanes.h"
#include "base/spsc_queue.h"
#include "input/key_manager.h"
#include "win32/handles.h"

namespace koolkey {

// This is what the sampler asks Windows.
struct Keyboard {
    std::function<bool(int virtualKey)> isDown;
    std::function<bool()> isOurs;
};
Keyboard systemKeyboard();

// This is the window thread's half of the KeyManager. It reads GetAsyncKeyState and stamps each edge. It
// reads the lane keys, and any other key from its message until it is up again.
class KeySampler final : public KeySource {
public:
    // `onLanePress` is called on the window thread, as soon as the press is sampled.
    explicit KeySampler(std::function<void(int lane)> onLanePress, Keyboard keyboard = systemKeyboard());

    // The window thread calls these.
    void watchLanes(const PerLane<Key>& lanes);
    void unwatchLanes() { lanes_.reset(); }
    void mapLanesToLayout();
    void setFocused(bool focused);
    // Handles for WM_KEYDOWN and WM_SYSKEYDOWN.
    void noteKeyDown(WPARAM virtualKey, LPARAM details);
    void noteButtonDown(Key button);
    void sample();
    // Returns how long the thread may sleep before the next sample.
    DWORD restMs() const;

    // The Core thread calls these.
    std::optional<KeyEdge> takeEdge() override { return edges_.pop(); }
    std::optional<SamplingGap> takeGap() override { return gaps_.pop(); }
    Instant sampledUntil() const override { return {sampledUntilMs_.load()}; }
    std::uint32_t sampleCount() const override { return sampleCount_.load(); }
    // It is signalled after each edge.
    HANDLE edgeEvent() const { return edgeEvent_.get(); }

private:
    struct Slot {
        int virtualKey = 0;
        bool down = false;
        bool sampledBeforeMessage = false;
    };

    Slot& slot(Key key) { return slots_[static_cast<std::size_t>(key)]; }
    void notePress(Key key, int virtualKey);
    void read(Key key, Instant at);
    void emit(const KeyEdge& edge);

    std::function<void(int)> onLanePress_;
    Keyboard keyboard_;
    std::array<Slot, kKeyCount> slots_{};
    std::vector<Key> downKeys_;
    std::optional<PerLane<Key>> lanes_;
    bool focused_ = false;
    double longestGapMs_ = 0;

    SpscQueue<KeyEdge, 1024> edges_;
    SpscQueue<SamplingGap, 256> gaps_;
    std::atomic<double> sampledUntilMs_{0};
    std::atomic<std::uint32_t> sampleCount_{0};
    UniqueHandle edgeEvent_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
};

}  // namespace koolkey
