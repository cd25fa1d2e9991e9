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
    }

    void press(double time) override {
        // In its last moment a note is still open, but can no longer be hit.
        while (next_ < notes_.size() && time - notes_[next_].start >= w_[kQuaverOkay])
            settleHead(kRulesetMiss);
        if (next_ < notes_.size() && notes_[next_].start - time <= w_[kRulesetMiss])
            settleHead(verdictOfError(w_, time - notes_[next_].start));
    }

    void release(double time) override {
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

std::unique_ptr<LaneRules> makeQuaverLane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<QuaverLane>(play, tally);
}

}  // namespace koolkey
