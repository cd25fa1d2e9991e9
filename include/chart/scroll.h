#pragma once

#include <vector>

namespace koolkey {

// Turns times into scroll positions. At speed 1, one unit of position is one millisecond.
// Positions grow with time, so notes keep their order on screen.
class ScrollMap {
public:
    struct Point {
        double time = 0;
        double speed = 1;
        double position = 0;

        double positionAt(double when) const { return position + (when - time) * speed; }
    };

    // Times must not go back, and the speed must be above zero. The first speed extends backwards.
    void addSpeed(double time, double speed);

    // It is O(log n). Without any speed, position equals time.
    double positionAt(double time) const;

    const std::vector<Point>& points() const { return points_; }

private:
    std::vector<Point> points_;
};

}  // namespace koolkey
