#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chart/map_key.h"
#include "play/performance.h"

namespace koolkey {

struct CourseMap {
    MapKey map;
    Rate rate;

    friend auto operator<=>(const CourseMap&, const CourseMap&) = default;
};

// Maps that are played in a row on one life gauge. It is a rank of the ladder, or else a collection.
struct Course {
    std::optional<std::size_t> rank;  // It is an index into kRanks.
    std::string collection;
    std::vector<CourseMap> maps;

    // This is what all its notes together must reach.
    int accuracy() const;

    friend auto operator<=>(const Course&, const Course&) = default;
};

// One attempt at a course.
class CourseRun {
public:
    enum class State { Going, Passed, OutOfLife, FellShort, Left };

    explicit CourseRun(Course course) : course_(std::move(course)) {}

    // These two are for the map that is due, while it is Going.
    const CourseMap& nextMap() const { return course_.maps[scores_.size()]; }
    Mods nextMods() const { return {.rate = nextMap().rate, .lifeGauge = true, .lifeLost = lifeLost_}; }
    void finishMap(const Performance& performance);
    void leave() { state_ = State::Left; }

    const Course& course() const { return course_; }
    State state() const { return state_; }
    // There is one for each map that was played.
    const std::vector<Score>& scores() const { return scores_; }
    double accuracy() const;
    // It runs from 0 to 1.
    double life() const { return 1 - static_cast<double>(lifeLost_) / kFullLife; }

private:
    Course course_;
    State state_ = State::Going;
    std::vector<Score> scores_;
    int lifeLost_ = 0;
};

}  // namespace koolkey
