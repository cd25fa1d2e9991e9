#pragma once

#include "app/screens/editor/edit_desk.h"
#include "editor/music_edits.h"

namespace koolkey {

// The edits that go by the music, with what they ask and tell the player.
class MusicTools {
public:
    explicit MusicTools(EditDesk& desk) : desk_(desk), working_(desk.shell.jobs, Priority::Interactive) {}

    // Without a selection it takes eight bars from the cursor. Each use gives another take.
    void fill();
    void showFillForm();
    // Gives such as "Rating 7.5, Jumpstream".
    std::string fillText() const;
    void changeDifficulty(int direction);
    void snapToSound();
    void offerRepeats();

private:
    // It is the map's own until the player chooses.
    double rating() const;
    std::shared_ptr<const Hearing> requireSelection();

    EditDesk& desk_;
    JobQueue working_;
    std::optional<double> rating_;
    FillRequest request_{.take = 0};
};

}  // namespace koolkey
