#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

#include "audio/sound_output.h"

namespace koolkey::test {

// A sound card with a time of its own, which passes 10 ms for each wait. It plays a block in that time.
class FakeOutput final : public SoundOutput {
public:
    std::atomic<bool> connected = true;
    std::atomic<bool> frozen = false;  // It keeps its blocks, and reports no fault.
    std::atomic<bool> isOpen = false;
    std::atomic<int> opens = 0;
    std::atomic<int> resets = 0;

    void startListing() override {}
    bool listing() override { return false; }

    std::string resolve(const std::string& wanted) override {
        if (!connected) return "";
        return wanted == "Headphones" ? wanted : "Speakers";
    }

    Result<std::string> open(const std::string& wanted) override {
        if (!connected) return Error{Message::verbatim("No sound device.")};
        written_ = played_ = 0;
        isOpen = true;
        ++opens;
        return resolve(wanted);
    }

    void close() override { isOpen = false; }

    std::optional<Progress> progress() override {
        if (!connected) return std::nullopt;
        return Progress{played_ * kBlockFrames, static_cast<int>(written_ - played_)};
    }

    bool write(const PcmBlock& block) override {
        const std::scoped_lock lock(mutex_);
        for (std::size_t i = 0; i < block.size(); i += 2) left_.push_back(block[i]);
        ++written_;
        return true;
    }

    bool reset() override {
        written_ = played_ = 0;
        ++resets;
        return connected;
    }

    void wait(int) override {
        passBlocks(1);
        if (takesRealTime) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    void wake() override {}
    Instant now() const override { return {nowMs_}; }

    // As if the audio thread were kept from running.
    void passBlocks(int blocks) {
        nowMs_ = nowMs_ + msAt(kBlockFrames) * blocks;
        if (!frozen) played_ = std::min(written_, played_ + blocks);
    }

    // The left channel of what was written since the last call.
    std::vector<std::int16_t> takeWritten() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(left_, {});
    }

    bool takesRealTime = false;

private:
    std::atomic<double> nowMs_ = 5000;
    std::int64_t written_ = 0;
    std::int64_t played_ = 0;
    std::mutex mutex_;
    std::vector<std::int16_t> left_;
};

}  // namespace koolkey::test
