#pragma once

#include <span>

#include "play/rulesets.h"

// Lanes are independent in every game, so each game's rules are one function of a lane.
namespace koolkey {

// A verdict is a place in a game's table, from the best.
constexpr int kRulesetMiss = kRulesetVerdictCount - 1;

// The largest error that earns each verdict. The last is how early a press still uses a note up.
using VerdictWindows = std::array<double, kRulesetVerdictCount>;

struct LaneTally {
    std::array<int, kRulesetVerdictCount> counts{};
    double curvePoints = 0;  // They are for a game that scores by the error itself. A note earns up to 100.

    void add(int verdict) { ++counts[static_cast<std::size_t>(verdict)]; }
};

// Notes, edges and windows are on one clock, of which `speed` milliseconds pass in a real one. The edges go
// down and up by turns.
struct LanePlay {
    std::span<const Note> notes;
    std::span<const LaneEdge> edges;
    VerdictWindows windows{};
    double speed = 1;
};

int verdictOfError(const VerdictWindows& windows, double error);

// The base of the judges that follow a lane edge by edge.
class LaneRules {
public:
    LaneRules(const LanePlay& play, LaneTally& tally) : notes_(play.notes), w_(play.windows), tally_(tally) {}

protected:
    std::span<const Note> notes_;
    VerdictWindows w_;
    LaneTally& tally_;
};

// Every judge settles what has expired before each edge, and all that is left after the last.
template <class Judge>
void feedLane(const LanePlay& play, LaneTally& tally) {
    Judge judge(play, tally);
    for (const LaneEdge& edge : play.edges) {
        judge.expire(edge.time);
        edge.down ? judge.press(edge.time) : judge.release(edge.time);
    }
    judge.expire(std::numeric_limits<double>::infinity());
}

void judgeStableLane(const LanePlay& play, LaneTally& tally);
void judgeScoreV2Lane(const LanePlay& play, LaneTally& tally);
void judgeLazerLane(const LanePlay& play, LaneTally& tally);
void judgeQuaverLane(const LanePlay& play, LaneTally& tally);
void judgeEtternaLane(const LanePlay& play, LaneTally& tally);

// The places in osu!'s table.
enum OsuVerdict : std::uint8_t { kOsuMax, kOsu300, kOsu200, kOsu100, kOsu50, kOsuMiss };

// It is the same in all three games that time a release.
constexpr double kReleaseLenience = 1.5;

}  // namespace koolkey
