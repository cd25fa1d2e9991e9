#pragma once

#include "app/stage/stage.h"
#include "play/edge_player.h"

namespace koolkey {

// Has a stage play a span by itself, again and again, as a preview. Times are the stage's.
class AutoLoop {
public:
    // A `still` one is heard, but its picture stays where it was started.
    AutoLoop(Shell& shell, Stage& stage, bool still = false) : shell_(shell), stage_(stage), still_(still) {}

    // Both are for a stage whose sound is loaded, and must be called again after Stage::arrange.
    void start(TimeSpan span);
    // Shows `time` at once, and plays on from there when no further call has come for a moment.
    void scrubTo(TimeSpan span, Millis time);
    // Each frame. It is silent while the window is minimised.
    void update();

    // What to draw.
    double time() const { return time_; }

private:
    void playFrom(double time);
    void show(double time);

    Shell& shell_;
    Stage& stage_;
    bool still_;
    EdgePlayer player_{std::vector<LaneEdge>()};
    TimeSpan span_;
    double time_ = 0;
    std::optional<Instant> silentUntil_;
};

// From just after a note at the song's preview point, so that there is a judgement to see, to its end.
TimeSpan previewSpan(const Chart& chart);

}  // namespace koolkey
