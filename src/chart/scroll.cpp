#include "chart/scroll.h"

#include <algorithm>

namespace koolkey {

void ScrollMap::addSpeed(double time, double speed) {
    if (points_.empty()) return points_.push_back({time, speed, time});
    const Point last = points_.back();
    if (speed != last.speed) points_.push_back({time, speed, last.positionAt(time)});
}

double ScrollMap::positionAt(double time) const {
    if (points_.empty()) return time;
    const Point& point =
        *(std::ranges::upper_bound(points_.begin() + 1, points_.end(), time, {}, &Point::time) - 1);
    return point.positionAt(time);
}

}  // namespace koolkey
