#pragma once

#include "app/router.h"

namespace koolkey {

// The grade, the totals and the counts of a finished play, which count up and may end in confetti.
class ScorePanel {
public:
    static constexpr double kCountMs = 800;
    static constexpr double kConfettiMs = 1500;

    explicit ScorePanel(const Outcome& outcome) : outcome_(outcome) {}

    // Only for the player's own play.
    std::optional<MenuSound> fanfare() const;
    // From then on the picture is still.
    double lengthMs() const { return kCountMs + (fanfare() ? kConfettiMs : kStampMs); }
    void draw(Ui& ui, const Box& frame, double elapsedMs) const;

private:
    static constexpr double kStampMs = 240;

    const Score& score() const { return outcome_.performance.score(); }
    bool isFullCombo() const;
    bool isPersonalBest() const;
    std::pair<std::string, Color> standing() const;
    void drawGrade(Ui& ui, const Box& ring, double counted, double sinceCountMs) const;
    void drawStanding(Ui& ui, const Box& line) const;
    void drawCounts(Ui& ui, Box box, double counted) const;

    const Outcome& outcome_;
};

}  // namespace koolkey
