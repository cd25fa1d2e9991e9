#pragma once

#include <span>

#include "play/rulesets.h"

// Lanes are independent in every game, so each game's rules are a judge of one lane.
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

// Notes, edges and windows are on one clock, of which `speed` milliseconds pass in a real one.
struct LanePlay {
    std::span<const Note> notes;
    std::span<const Mine> mines;
    VerdictWindows windows{};
    double speed = 1;
};

int verdictOfError(const VerdictWindows& windows, double error);

// Follows a lane edge by edge, without allocating. The edges go down and up by turns.
class LaneRules {
public:
    LaneRules(const LanePlay& play, LaneTally& tally)
        : notes_(play.notes), mines_(play.mines), w_(play.windows), tally_(tally) {}
    virtual ~LaneRules() = default;
    LaneRules(const LaneRules&) = delete;
    LaneRules& operator=(const LaneRules&) = delete;

    // It comes before each edge. Further calls between edges change nothing but when a note is settled.
    virtual void expire(double time) = 0;
    virtual void press(double time) = 0;
    virtual void release(double time) = 0;

protected:
    std::span<const Note> notes_;
    std::span<const Mine> mines_;  // They are those still to come. osu! has none, and leaves them alone.
    VerdictWindows w_;
    LaneTally& tally_;
};

std::unique_ptr<LaneRules> makeStableLane(const LanePlay& play, LaneTally& tally);
std::unique_ptr<LaneRules> makeScoreV2Lane(const LanePlay& play, LaneTally& tally);
std::unique_ptr<LaneRules> makeLazerLane(const LanePlay& play, LaneTally& tally);
std::unique_ptr<LaneRules> makeQuaverLane(const LanePlay& play, LaneTally& tally);
std::unique_ptr<LaneRules> makeEtternaLane(const LanePlay& play, LaneTally& tally);

// The places in osu!'s table.
enum OsuVerdict : std::uint8_t { kOsuMax, kOsu300, kOsu200, kOsu100, kOsu50, kOsuMiss };

// It is the same in all three games that time a release.
constexpr double kReleaseLenience = 1.5;

}  // namespace koolkey
