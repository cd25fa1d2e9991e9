#include "coach/course.h"

#include <cmath>

#include "coach/ladder.h"
#include "coach/report.h"

namespace koolkey {

int Course::accuracy() const {
    return rank ? kRanks[*rank].accuracy : kSkillAccuracy;
}

void CourseRun::finishMap(const Performance& performance) {
    scores_.push_back(performance.score());
    lifeLost_ = static_cast<int>(std::lround((1 - performance.life()) * kFullLife));
    if (performance.failed()) {
        state_ = State::OutOfLife;
    } else if (scores_.size() == course_.maps.size()) {
        state_ = accuracy() >= course_.accuracy() ? State::Passed : State::FellShort;
    }
}

double CourseRun::accuracy() const {
    Score all;
    for (const Score& score : scores_) {
        for (std::size_t verdict = 0; verdict < all.counts.size(); ++verdict)
            all.counts[verdict] += score.counts[verdict];
    }
    return all.accuracy();
}

}  // namespace koolkey
