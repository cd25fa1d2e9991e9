#pragma once

#include <functional>

#include "app/standings.h"
#include "plays/play.h"
#include "ui/ui.h"

namespace koolkey {

constexpr double kScoreRowHeight = 44;
// This colour marks a play from osu!.
constexpr Color kOsuPink = Color::rgb(0xFF80B8);

void drawScoreRow(Ui& ui, Standings& standings, const Box& box, const Play& shown, bool highlighted);

// These are rows of plays, of which one is selected.
struct ScoreList {
    int count = 0;
    int selected = 0;
    Color outline = kAccent;
    std::function<const Play&(int index)> playAt;
    std::function<void(int index)> onClick;
};

// Moves `firstShown` as far as it takes to keep the selected row in view.
void drawScoreList(Ui& ui, Standings& standings, Box box, const ScoreList& list, int& firstShown);

// Draws accuracy and deviation of the plays, which are oldest first. The accuracy is Koolkey's.
void drawHistory(Ui& ui, Box box, PlaySpan plays, const SharedPlay& marked, AccuracyRules shownElsewhere);

}  // namespace koolkey
