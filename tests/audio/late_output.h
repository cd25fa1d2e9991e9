#pragma once

#include <deque>
#include <limits>
#include <random>

#include "audio/sound_output.h"

namespace koolkey::test {

// A device as winmm is reported to be, in a time of its own. It hands blocks back late and in bunches, so it
// can starve with blocks still queued. Its position moves in steps, and stops short of what was written.
class LateOutput final : public SoundOutput {
public:
    double lateMs = 0;
    double bunchMs = 0;  // Blocks come back only at multiples of this.
    double stepMs = 10;
    double delayMs = 15;  // From playing a frame to hearing it, which is what the position tells.
    double rushMs = 0;    // The position leaps so far at the start, as in Wine, and waits for the sound.
    double speed = 1;
    double speedAfterReset = 1;
    double wakeJitterMs = 0;
    double tickMs = 0;    // A wait that times out ends on a multiple of this.
    bool signals = true;  // Without, a wait takes 10 ms whatever the blocks do.

    // What really happened.
    int gaps = 0;
    double silentMs = 0;
    int opens = 0;
    int resets = 0;
    double heardMs() const { return std::max(playedMs() - delayMs, 0.0); }

    void pass(double ms) { nowMs_ += ms; }

    void startListing() override {}
    bool listing() override { return false; }
    std::string resolve(const std::string& wanted) override { return wanted.empty() ? "Speakers" : wanted; }
    void close() override {}
    void wake() override {}
    Instant now() const override { return {nowMs_}; }

    Result<std::string> open(const std::string& wanted) override {
        ++opens;
        clear();
        return resolve(wanted);
    }

    bool reset() override {
        ++resets;
        speed = speedAfterReset;
        clear();
        return true;
    }

    std::optional<Progress> progress() override {
        for (; !queue_.empty() && queue_.front().backAt <= nowMs_; ++handedBack_) queue_.pop_front();
        const double positionMs = std::max(heardMs(), std::min(rushMs, playedMs() * 10));
        return Progress{frameAt(std::floor(positionMs / stepMs + kSlack) * stepMs),
                        static_cast<int>(queue_.size())};
    }

    bool write(const PcmBlock& /*block*/) override {
        if (endsAt_ && nowMs_ > *endsAt_ + kSlack) {
            ++gaps;
            silentMs += nowMs_ - *endsAt_;
        }
        const double startsAt = std::max(nowMs_, endsAt_.value_or(nowMs_));
        endsAt_ = startsAt + kBlockMs / speed;
        const double dueAt = *endsAt_ + lateMs;
        queue_.push_back({startsAt, *endsAt_, bunchMs > 0 ? std::ceil(dueAt / bunchMs) * bunchMs : dueAt});
        return queue_.size() <= kMostQueuedBlocks;
    }

    void wait(int mostMs) override {
        const double signalAt =
            queue_.empty() ? std::numeric_limits<double>::infinity() : queue_.front().backAt;
        nowMs_ = signals ? std::clamp(signalAt, nowMs_, nowMs_ + mostMs) : nowMs_ + kBlockMs;
        if (tickMs > 0 && (!signals || nowMs_ < signalAt)) nowMs_ = std::ceil(nowMs_ / tickMs) * tickMs;
        nowMs_ += wakeJitterMs * static_cast<double>(random_() % 100) / 100;
    }

private:
    static constexpr double kBlockMs = msAt(kBlockFrames);
    static constexpr double kSlack = 1e-6;

    struct Block {
        double startsAt;
        double endsAt;
        double backAt;
    };

    double playedMs() const {
        double blocks = handedBack_;
        for (const Block& block : queue_) {
            if (block.startsAt >= nowMs_) break;
            blocks += std::min((nowMs_ - block.startsAt) / (block.endsAt - block.startsAt), 1.0);
        }
        return blocks * kBlockMs;
    }

    void clear() {
        queue_.clear();
        handedBack_ = 0;
        endsAt_.reset();
    }

    double nowMs_ = 5000;
    std::deque<Block> queue_;
    int handedBack_ = 0;
    std::optional<double> endsAt_;
    std::minstd_rand random_{7};
};

}  // namespace koolkey::test
