#include <algorithm>
#include <cmath>

#include "lane_rules.h"

// osu! stable's source is closed, so the rules for late and dropped holds were fitted to real replays.
namespace koolkey {
namespace {

// A lane works on its earliest unjudged note alone. Taps are the same with and without ScoreV2.
class StableLane : public LaneRules {
public:
    using LaneRules::LaneRules;

protected:
    struct HoldState {
        bool held = false;
        bool dropped = false;
        bool droppedAtOnce = false;  // The hold was dropped while its head could still be pressed.
        bool headJudged = false;
        double pressedAt = 0;
    };

    bool done() const { return next_ == notes_.size(); }
    const Note& note() const { return notes_[next_]; }
    double followingStart() const {
        return next_ + 1 < notes_.size() ? notes_[next_ + 1].start : std::numeric_limits<double>::infinity();
    }
    bool reaches(double time) const {
        const bool locked = next_ > 0 && time < notes_[next_ - 1].start;
        return !done() && !locked && time >= note().start - w_[kOsuMiss];
    }
    // A tap expires before the late 50 window, so there is no late 50.
    bool tapHasExpired(double time) const { return time >= note().start + w_[kOsu100]; }
    void settle(int verdict) {
        tally_.add(verdict);
        ++next_;
        hold_ = {};
    }

    std::size_t next_ = 0;
    HoldState hold_;
};

// A hold is one judgement, of both its errors.
class ScoreV1Lane final : public StableLane {
public:
    using StableLane::StableLane;

    void expire(double time) override {
        while (!done() && (note().hold ? holdHasExpired(time) : tapHasExpired(time)))
            settle(hold_.held ? holdVerdict(note().end + w_[kOsu50]) : kRulesetMiss);
    }

    void press(double time) override {
        while (reaches(time) && passesOver(time)) settle(kOsuMiss);
        if (!reaches(time)) return;
        if (!note().hold) return settle(verdictOfError(w_, time - note().start));
        hold_.held = true;
        hold_.pressedAt = time < note().start - w_[kOsu50] ? note().end - 1 : time;
    }

    void release(double time) override {
        if (!hold_.held) return;
        if (time >= note().end - w_[kOsu50]) return settle(holdVerdict(time));
        hold_.held = false;
        hold_.dropped = true;
        hold_.droppedAtOnce = time <= note().start + w_[kOsu50];
    }

private:
    bool holdHasExpired(double time) const {
        return time >= note().end + w_[kOsu100] ||
               (hold_.droppedAtOnce && !hold_.held && time > note().end - w_[kOsu50]);
    }

    bool passesOver(double time) const {
        return note().hold && !hold_.dropped && time > note().start + w_[kOsu50] &&
               time >= followingStart() - w_[kOsuMiss];
    }

    int holdVerdict(double releasedAt) const {
        constexpr std::array kLenience{1.2, 1.1, 1.0, 1.0};
        const double head = std::abs(hold_.pressedAt - note().start);
        const double both = head + std::abs(releasedAt - note().end);
        for (std::size_t verdict = hold_.dropped ? kOsu200 : kOsuMax; verdict < kLenience.size(); ++verdict) {
            const double window = w_[verdict] * kLenience[verdict];
            if (head <= window && both <= 2 * window) return static_cast<int>(verdict);
        }
        return kOsu50;
    }
};

// A hold is two judgements.
class ScoreV2Lane final : public StableLane {
public:
    using StableLane::StableLane;

    void expire(double time) override {
        while (!done() && (note().hold ? tailHasExpired(time) : tapHasExpired(time))) settleWhole(kOsuMiss);
    }

    void press(double time) override {
        while (reaches(time) && passesOver(time)) settleWhole(kOsuMiss);
        if (!reaches(time)) return;
        const double error = time - note().start;
        if (!note().hold) return settle(verdictOfError(w_, error));
        hold_.held = true;
        if (hold_.headJudged || error < -w_[kOsu50]) return;
        hold_.headJudged = true;
        tally_.add(error < w_[kOsu50] ? verdictOfError(w_, error) : kRulesetMiss);
    }

    void release(double time) override {
        if (!hold_.held) return;
        const double error = time - note().end;
        if (error >= -w_[kOsu50]) {
            const int verdict = verdictOfError(w_, error / kReleaseLenience);
            return settleWhole(hold_.dropped ? std::max<int>(verdict, kOsu50) : verdict);
        }
        hold_.held = false;
        hold_.dropped = true;
    }

private:
    bool tailHasExpired(double time) const {
        return time >= note().end + w_[kOsu100] * (hold_.held ? kReleaseLenience : 1);
    }

    bool passesOver(double time) const {
        if (!note().hold) return false;
        return hold_.dropped ? time > note().end && time >= followingStart() - w_[kOsuMiss]
                             : time >= followingStart() && time > note().start + w_[kOsuMiss];
    }

    void settleWhole(int verdict) {
        if (note().hold && !hold_.headJudged) tally_.add(kOsuMiss);
        settle(verdict);
    }
};

}  // namespace

std::unique_ptr<LaneRules> makeStableLane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<ScoreV1Lane>(play, tally);
}

std::unique_ptr<LaneRules> makeScoreV2Lane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<ScoreV2Lane>(play, tally);
}

}  // namespace koolkey
