#pragma once

#include "app/outcome.h"
#include "app/screens/coach/next_play.h"
#include "coach/play_advice.h"

namespace koolkey {

// The one piece of advice after a play, and the keys that act on it.
class AdvicePanel {
public:
    // `byAnother` may come to be true later, since a replay from osu! is stored in the background.
    AdvicePanel(Shell& shell, NextUp& next, const Outcome& outcome, std::function<bool()> byAnother);

    const PlayAdvice& advice() const { return advice_; }
    // Only a play that was just made tells what the offset should be.
    bool offersOffset() const {
        return outcome_.origin == Outcome::Origin::Played && advice_.lateMs != 0 && !offsetSet_;
    }
    // Autoplay and other people's plays say nothing about the player.
    bool speaks() const { return outcome_.origin != Outcome::Origin::Autoplay && !byAnother_(); }
    void bind(Controls& controls);
    void draw(Ui& ui, const Box& frame, const Controls& controls) const;

private:
    struct Step {
        std::string label;
        std::function<std::unique_ptr<Screen>()> opens = nullptr;  // Without it, the step is the next map.
        bool replaces = false;
    };

    Step step() const;
    std::string detail() const;
    int correctedOffset() const;
    void applyOffset();
    void follow();
    std::unique_ptr<Screen> drill() const;

    Shell& shell_;
    NextUp& next_;
    const Outcome& outcome_;
    std::function<bool()> byAnother_;
    PlayAdvice advice_;
    bool offsetSet_ = false;
};

}  // namespace koolkey
