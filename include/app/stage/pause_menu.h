#pragma once

#include "app/stage/stage.h"
#include "ui/form.h"

namespace koolkey {

// This is what lies over a paused stage: the ways on, and the settings that a play most often needs. It keeps
// clear of the counts, and of the keys, whose names show again.
class PauseMenu {
public:
    struct Choices {
        std::function<void()> resume;
        std::function<void()> retry;  // A map of a course has none.
        std::function<void()> quit;
        std::function<void()> openSettings;  // Without it, the settings are not offered.
    };

    PauseMenu(Shell& shell, Stage& stage) : shell_(shell), stage_(stage) {}

    // It opens at Resume.
    void open(Controls& controls, const Choices& choices);
    void move(int rows) { form_.move(rows); }
    void draw(Ui& ui, Controls& controls);

private:
    Shell& shell_;
    Stage& stage_;
    std::vector<Row> buttons_;  // They are the form's first rows.
    Form form_;
    bool offersRetry_ = true;
};

}  // namespace koolkey
