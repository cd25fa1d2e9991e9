#include <algorithm>
#include <cmath>
#include <utility>

#include "lane_rules.h"

namespace koolkey {
namespace {

// Several notes of a lane can be open at once, and one press can grab a hold and hit the note after it.
class LazerLane final : public LaneRules {
public:
    LazerLane(const LanePlay& play, LaneTally& tally) : LaneRules(play, tally), states_(notes_.size()) {
        for (std::size_t i = 0; i < notes_.size(); ++i) states_[i].tailOpen = notes_[i].hold;
        grabbed_.reserve(static_cast<std::size_t>(std::ranges::count(notes_, true, &Note::hold)));
    }

    void expire(double time) override {
        for (std::size_t i = first_; i < notes_.size() && time - notes_[i].start > w_[kOsu50]; ++i) {
            settleHead(i, kOsuMiss);
            if (tailError(i, time) > w_[kOsu50]) settleTail(i, kOsuMiss);
        }
        while (first_ < notes_.size() && !states_[first_].headOpen && !states_[first_].tailOpen) ++first_;
    }

    void press(double time) override {
        for (std::size_t i = first_; i < notes_.size() && time >= notes_[i].start - w_[kOsuMiss]; ++i) {
            if (i + 1 < notes_.size() && time >= notes_[i + 1].start) continue;
            if (states_[i].tailOpen && time <= notes_[i].end + w_[kOsu50]) grabbed_.push_back(i);
            if (!states_[i].headOpen) continue;
            const int verdict = verdictOfError(w_, time - notes_[i].start);
            settleHead(i, verdict);
            if (verdict != kOsuMiss) missAllBefore(notes_[i].start);
            return;
        }
    }

    void release(double time) override {
        for (const std::size_t i : grabbed_) {
            const double error = tailError(i, time);
            if (std::abs(error) > w_[kOsuMiss]) {
                states_[i].broken = true;
            } else {
                settleTail(i, std::max<int>(verdictOfError(w_, error), states_[i].broken ? kOsu50 : kOsuMax));
            }
        }
        grabbed_.clear();
    }

private:
    struct State {
        bool headOpen = true;  // A tap has only a head.
        bool tailOpen = false;
        bool broken = false;
    };

    double tailError(std::size_t i, double time) const { return (time - notes_[i].end) / kReleaseLenience; }

    void settleHead(std::size_t i, int verdict) {
        if (!std::exchange(states_[i].headOpen, false)) return;
        tally_.add(verdict);
        if (verdict == kOsuMiss) states_[i].broken = true;
    }

    void settleTail(std::size_t i, int verdict) {
        if (std::exchange(states_[i].tailOpen, false)) tally_.add(verdict);
    }

    void missAllBefore(Millis start) {
        for (std::size_t i = first_; i < notes_.size() && notes_[i].end < start; ++i) {
            settleHead(i, kOsuMiss);
            settleTail(i, kOsuMiss);
        }
    }

    std::vector<State> states_;
    std::vector<std::size_t> grabbed_;
    std::size_t first_ = 0;  // All before it are settled.
};

}  // namespace

std::unique_ptr<LaneRules> makeLazerLane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<LazerLane>(play, tally);
}

}  // namespace koolkey
