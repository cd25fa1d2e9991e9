#pragma once

#include "app/menu_sounds.h"
#include "app/outcome.h"
#include "app/standings.h"
#include "ui/ui.h"

namespace koolkey {

// The grade, accuracy, lamp and counts of a finished play, which count up and may end in confetti.
class ScorePanel {
public:
    static constexpr double kCountMs = 800;
    static constexpr double kConfettiMs = 1500;

    ScorePanel(const Outcome& outcome, ShownScore shown) : outcome_(outcome), shown_(std::move(shown)) {}

    const ShownScore& shown() const { return shown_; }

    // Looks for the best among the map's other plays, until a list has had them all. A map that was opened as
    // a file may end before the history has been read.
    void compareWith(const PlayList& plays);
    // Only the player's own play has one.
    std::optional<MenuSound> fanfare() const;
    // From then on the picture is still.
    double lengthMs() const { return kCountMs + (fanfare() ? kConfettiMs : kStampMs); }
    void draw(Ui& ui, Box box, double elapsedMs) const;

private:
    static constexpr double kStampMs = 240;

    const Score& score() const { return outcome_.performance.score(); }
    Lamp lamp() const { return lampOf(score(), outcome_.performance.failed()); }
    bool isPersonalBest() const;
    std::pair<std::string, Color> standing() const;
    void drawGrade(Ui& ui, const Box& ring, double counted, double sinceCountMs) const;
    void drawStanding(Ui& ui, Box box) const;
    void drawCounts(Ui& ui, const Box& box, double counted) const;

    const Outcome& outcome_;
    ShownScore shown_;
    SharedPlay previousBest_;
    bool knowsAllPlays_ = false;
};

}  // namespace koolkey
