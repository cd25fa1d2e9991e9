#pragma once

#include "app/context.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/thumbnails.h"

namespace koolkey {

// The coach's suggestions, of which the chosen one is seen behind the screen and heard.
class AdviceCard {
public:
    explicit AdviceCard(Context& context)
        : game_(context), song_(context), thumbnails_(context.errands, context.graphics) {}

    // Asks the coach again. Unless `keepChoice` is set and can be, the one that is due is chosen.
    void renew(bool keepChoice);
    void restartPreview() { song_.restartPreview(); }
    void move(int steps);
    void playChosen();
    bool empty() const { return advice_.suggestions.empty(); }

    // Each frame. Returns whether the picture should change.
    bool update();
    void draw(Ui& ui, const Box& frame);

private:
    void choose(std::size_t index);
    void drawRow(Ui& ui, Box row, const Suggestion& suggestion, bool chosen);

    Context& game_;
    Advice advice_;
    std::size_t chosen_ = 0;
    SelectedSong song_;
    Thumbnails thumbnails_;
};

}  // namespace koolkey
