#pragma once

#include "play/breakdown.h"
#include "ui/ui.h"

// What the tables of patterns and hands share.
namespace koolkey {

// Accuracy, mean and deviation, with a dash for what there is nothing to tell by.
std::array<std::string, 3> figureTexts(const Score& score, const ErrorStats& errors);

std::string handLabel(Hand hand);
// Four keys, with those of the hand lit.
void drawHandPicture(const Ui& ui, const Box& box, Hand hand);
// The picture and the name of a row. A pattern has its meaning below.
void drawRowName(Ui& ui, Box box, Pattern pattern);
void drawRowName(Ui& ui, Box box, Hand hand);

}  // namespace koolkey
