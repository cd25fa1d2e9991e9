#pragma once

#include "app/coach.h"
#include "app/preferences.h"
#include "app/screens/select/thumbnails.h"
#include "ui/popup.h"
#include "ui/widgets.h"

// What the profile, the ladder and a course all draw.
namespace koolkey {

Color colorOfRank(std::size_t rank);
// Draws a slab with the rank's name, which is lit if it has been passed.
void drawRankSlab(Ui& ui, const Box& box, std::size_t rank, bool passed);
// Gives such as "Expect about 93%", or nothing without evidence.
std::string expectedAccuracyText(const Coach& coach, const MapInfo& map, Rate rate);
// Says, in a line cut from the foot, that accuracies are Koolkey's, if the player has chosen other rules.
void drawRulesNote(Ui& ui, Box& body, const Settings& settings);

// Asks whether to give up an attempt at a course.
Popup::Content leaveCoursePopup(std::function<void()> leave);

void drawCover(Ui& ui, const Box& box, Thumbnails& thumbnails, const SharedSet& set);
// Draws an upright card with the map's art, names, rating and pattern. Returns the line that is free at its
// foot.
Box drawCourseMap(Ui& ui, const Box& frame, Thumbnails& thumbnails, const Preferences& preferences,
                  const SongList::Place& place, Rate rate);

}  // namespace koolkey
