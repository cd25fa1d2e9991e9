#include "lane_rules.h"

namespace koolkey {
namespace {

constexpr int kQuaverGood = 3;
constexpr int kQuaverOkay = 4;

class QuaverLane final : public LaneRules {
public:
    using LaneRules::LaneRules;

    void expire(double time) override {
        if (held_ && time - held_->end > w_[kQuaverOkay] * kReleaseLenience) settleTail(kQuaverGood);
        while (next_ < notes_.size() && time - notes_[next_].start > w_[kQuaverOkay])
            settleHead(kRulesetMiss);
        // A key that is down within a mine's Marvelous window makes a miss. A mine that passes is no
        // judgement.
        for (; !mines_.empty() && time - mines_.front().time > (down_ ? -w_[0] : w_[0]);
             mines_ = mines_.subspan(1)) {
            if (down_) tally_.add(kRulesetMiss);
        }
    }

    void press(double time) override {
        down_ = true;
        // In its last moment a note is still open, but can no longer be hit.
        while (next_ < notes_.size() && time - notes_[next_].start >= w_[kQuaverOkay])
            settleHead(kRulesetMiss);
        if (next_ < notes_.size() && notes_[next_].start - time <= w_[kRulesetMiss])
            settleHead(verdictOfError(w_, time - notes_[next_].start));
    }

    void release(double time) override {
        down_ = false;
        if (!held_) return;
        const int verdict = verdictOfError(w_, (time - held_->end) / kReleaseLenience);
        settleTail(verdict == kQuaverOkay ? kQuaverGood : verdict);
    }

private:
    void settleHead(int verdict) {
        const Note& note = notes_[next_++];
        tally_.add(verdict);
        if (!note.hold) return;
        if (verdict == kRulesetMiss) return tally_.add(kRulesetMiss);
        held_ = &note;
    }

    void settleTail(int verdict) {
        tally_.add(verdict);
        held_ = nullptr;
    }

    std::size_t next_ = 0;
    const Note* held_ = nullptr;
    bool down_ = false;
};

}  // namespace

std::unique_ptr<LaneRules> makeQuaverLane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<QuaverLane>(play, tally);
}

}  // namespace koolkey
