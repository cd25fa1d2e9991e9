#pragma once

#include "app/shell.h"
#include "coach/report.h"

namespace koolkey {

// Each day's plays, the latest first, beside the recent bests. A play can be chosen in either list.
class PlayLog {
public:
    // `open` is for a click on the chosen play.
    PlayLog(std::shared_ptr<const CoachReport> report, std::function<void()> open);

    void move(int steps);
    // To the latest play of an earlier day, or for negative steps a later one.
    void moveByDays(int steps);
    void chooseBests(bool bests) { inBests_ = bests && !report_->bests.empty(); }
    // Null without plays.
    const Play* chosen() const;
    // Takes over the choice from the log of an earlier report.
    void follow(const PlayLog& earlier);

    void draw(Ui& ui, Box body);

private:
    struct Day {
        std::int64_t start = 0;  // Local midnight.
        int first = 0;           // Counted from the latest play.
        int plays = 0;
        std::int64_t judged = 0;
        double points = 0;
    };

    struct Cursor {
        int chosen = 0;
        int firstShown = 0;  // In the log, its headings count as lines too.
    };

    const Play& playAt(int index) const { return *report_->plays[report_->plays.size() - 1 - index]; }
    int dayOf(int index) const;
    void drawLog(Ui& ui, Box box);
    void drawBests(Ui& ui, Box box);
    void drawActivity(Ui& ui, Box box) const;
    // Returns the space inside it.
    Box drawRowFrame(Ui& ui, const Box& row, bool bests, int index);

    std::shared_ptr<const CoachReport> report_;
    std::function<void()> open_;
    std::vector<Day> days_;  // The latest first.
    Cursor log_;
    Cursor bests_;
    bool inBests_ = false;
};

}  // namespace koolkey
