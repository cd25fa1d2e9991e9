#include "lane_rules.h"

namespace koolkey {
namespace {

constexpr int kQuaverGood = 3;
constexpr int kQuaverOkay = 4;

class QuaverLane : LaneRules {
public:
    using LaneRules::LaneRules;

    void expire(double time) {
        if (held_ && time - held_->end > w_[kQuaverOkay] * kReleaseLenience) settleTail(kQuaverGood);
        while (next_ < notes_.size() && time - notes_[next_].start > w_[kQuaverOkay])
            settleHead(kRulesetMiss);
    }

    void press(double time) {
        // In its last moment a note is still open, but can no longer be hit.
        while (next_ < notes_.size() && time - notes_[next_].start >= w_[kQuaverOkay])
            settleHead(kRulesetMiss);
        if (next_ < notes_.size() && notes_[next_].start - time <= w_[kRulesetMiss])
            settleHead(verdictOfError(w_, time - notes_[next_].start));
    }

    void release(double time) {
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
};

}  // namespace

void judgeQuaverLane(const LanePlay& play, LaneTally& tally) {
    feedLane<QuaverLane>(play, tally);
}

}  // namespace koolkey
