#pragma once

#include "app/screens/coach/next_play.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/thumbnails.h"
#include "app/shell.h"

namespace koolkey {

// The coach's suggestions, of which the chosen one is seen behind the screen and heard.
class AdviceCard {
public:
    AdviceCard(const SuggestionLoader& loader, MapSyncer& syncer)
        : loader_(loader), song_(shell_, syncer), thumbnails_(shell_.jobs, shell_.graphics) {}

    // Asks the coach again. Unless `keepChoice` is set and can be, the one that is due is chosen.
    void renew(bool keepChoice);
    void restartPreview() { song_.restartPreview(); }
    void move(int steps);
    void playChosen();
    bool empty() const { return advice_.suggestions.empty(); }

    // Call it each frame.
    void update() { song_.update(); }
    void draw(Ui& ui, const Box& frame);

private:
    void choose(std::size_t index);
    void drawRow(Ui& ui, Box row, const Suggestion& suggestion, bool chosen);

    SuggestionLoader loader_;
    Shell& shell_ = loader_.shell;
    Advice advice_;
    std::size_t chosen_ = 0;
    SelectedSong song_;
    Thumbnails thumbnails_;
};

}  // namespace koolkey
