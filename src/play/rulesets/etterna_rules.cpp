#include <algorithm>
#include <cmath>

#include "lane_rules.h"

// These are the rules of Wife3 at judge 4. Times in the constants are real time.
namespace koolkey {
namespace {

constexpr double kWifeBest = 2;
constexpr double kWifeMiss = -5.5;
constexpr double kWifeDroppedHold = -4.5;
constexpr double kWifeMine = -7;
constexpr double kWifeMineWindowMs = 75;
constexpr double kWifeFullUpToMs = 5;
constexpr double kWifeZeroAtMs = 65;
constexpr double kWifeMissAtMs = 180;
constexpr double kWifeSpreadMs = 22.7;
constexpr double kWifeHoldGraceMs = 250;

double wifePoints(double distanceMs) {
    if (distanceMs <= kWifeFullUpToMs) return kWifeBest;
    if (distanceMs <= kWifeZeroAtMs)
        return kWifeBest * std::erf((kWifeZeroAtMs - distanceMs) / kWifeSpreadMs);
    return kWifeMiss * (distanceMs - kWifeZeroAtMs) / (kWifeMissAtMs - kWifeZeroAtMs);
}

class EtternaLane final : public LaneRules {
public:
    EtternaLane(const LanePlay& play, LaneTally& tally)
        : LaneRules(play, tally), speed_(play.speed), states_(notes_.size(), State::Open) {}

    void expire(double time) override {
        for (std::size_t i = first_; i < notes_.size() && notes_[i].start <= time; ++i) {
            const Note& note = notes_[i];
            if (states_[i] == State::Open && time - note.start > w_[kRulesetMiss]) {
                tally_.add(kRulesetMiss);
                settle(i, kWifeMiss + (note.hold ? kWifeDroppedHold : 0));
            } else if (states_[i] == State::Held && isDropped(note, time)) {
                settle(i, kWifeDroppedHold);
            } else if (states_[i] == State::Held && time >= note.end) {
                settle(i, 0);
            }
        }
        while (first_ < notes_.size() && states_[first_] == State::Settled) ++first_;
        while (!mines_.empty() && mines_.front().time < time) passMine(down_);
    }

    void press(double time) override {
        down_ = true;
        upSince_.reset();
        const std::optional<std::size_t> index = nearestOpen(time);
        // A coming mine that is nearer than any note takes the press, even from outside its window.
        if (!mines_.empty() &&
            (!index || mines_.front().time - time < std::abs(notes_[*index].start - time))) {
            if (mines_.front().time - time <= kWifeMineWindowMs * speed_) passMine(true);
            return;
        }
        if (!index) return;
        const Note& note = notes_[*index];
        tally_.add(verdictOfError(w_, time - note.start));
        settle(*index, wifePoints(std::abs(time - note.start) / speed_));
        if (note.hold) states_[*index] = State::Held;
    }

    void release(double time) override {
        down_ = false;
        upSince_ = time;
    }

private:
    enum class State : std::uint8_t { Open, Held, Settled };

    void settle(std::size_t index, double points) {
        states_[index] = State::Settled;
        tally_.curvePoints += 100 * points / kWifeBest;
    }

    void passMine(bool hit) {
        mines_ = mines_.subspan(1);
        if (hit) tally_.curvePoints += 100 * kWifeMine / kWifeBest;
    }

    bool isDropped(const Note& hold, double time) const {
        return upSince_ && std::min<double>(time, hold.end) - std::max<double>(*upSince_, hold.start) >=
                               kWifeHoldGraceMs * speed_;
    }

    // The later note wins a tie. Notes before it stay open.
    std::optional<std::size_t> nearestOpen(double time) const {
        std::optional<std::size_t> nearest;
        double least = w_[kRulesetMiss];
        for (std::size_t i = first_; i < notes_.size() && notes_[i].start - time <= least; ++i) {
            if (states_[i] != State::Open) continue;
            nearest = i;
            least = std::abs(notes_[i].start - time);
        }
        return nearest;
    }

    double speed_;
    std::vector<State> states_;
    std::size_t first_ = 0;  // All before it are settled.
    bool down_ = false;
    std::optional<double> upSince_;
};

}  // namespace

std::unique_ptr<LaneRules> makeEtternaLane(const LanePlay& play, LaneTally& tally) {
    return std::make_unique<EtternaLane>(play, tally);
}

}  // namespace koolkey
