#pragma once

#include <string>

#include "chart/chart.h"
#include "ui/ui.h"

namespace koolkey {

// Draws the game's name, as tall as the box.
void drawLogo(Ui& ui, const Box& box);

// Four lanes that run out of the sun of the first map's picture, with notes coming down them.
class TitleRoad {
public:
    explicit TitleRoad(const Box& screen);

    // It draws nowhere else.
    Box bounds() const;

    void draw(Ui& ui, const Chart& chart, double time) const;
    Box keyPlace(int lane) const;

private:
    // `across` counts lanes. `nearness` is 0 at the horizon and 1 at the line.
    PointF pointAt(double across, double nearness) const;
    void fill(const Ui& ui, double from, double to, double farthest, double nearest, Color color) const;

    PointF sun_;
    PointF line_;  // It is the middle.
    double bottom_;
};

}  // namespace koolkey
