#pragma once

#include "app/screens/coach/next_play.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/thumbnails.h"
#include "app/shell.h"

namespace koolkey {

// The coach's suggestions, of which the chosen one is seen behind the screen and heard. After the last comes
// the choice of other maps.
class SuggestionList {
public:
    SuggestionList(const SuggestionLoader& loader, MapSyncer& syncer)
        : loader_(loader),
          song_(shell_, syncer),
          thumbnails_(shell_.jobs, shell_.graphics),
          choosing_(shell_.jobs, Priority::Interactive) {}

    // Asks the coach again, in a job. Unless `keepChoice` is set and can be, the one that is due is chosen.
    void renew(bool keepChoice);
    void restartPreview() { song_.restartPreview(); }
    void move(int steps);
    // While the coach is being asked, it acts on the answer.
    void confirm();
    // Otherwise only the chosen one is shown.
    void showAll(bool all);

    // Call it each frame.
    void update();
    void draw(Ui& ui, Box box);

private:
    bool waiting() const { return choosing_.busy() || arrived_; }
    void choose(std::size_t index);
    void shuffle();
    void noteOffer();
    void drawRow(Ui& ui, const Box& frame, std::size_t index);

    SuggestionLoader loader_;
    Shell& shell_ = loader_.shell;
    Suggestions suggestions_;
    std::size_t chosen_ = 0;
    bool showsAll_ = false;
    SelectedSong song_;
    Thumbnails thumbnails_;
    JobQueue choosing_;
    // It waits for update(), since a choice changes the wallpaper and another screen may be on top.
    std::optional<Suggestions> arrived_;
    bool keepsChoice_ = false;
    bool confirmDue_ = false;
};

}  // namespace koolkey
