#pragma once

#include "render/note_view.h"
#include "render/word_art.h"

namespace koolkey {

// Shows mines as they scroll, and what is seen when one goes off.
class MineView {
public:
    MineView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style, const NoteView& notes,
             SpriteMaker& maker, WordArt& words);

    void showMines(Scene& scene, const Performance& performance, const ScrollWindow& window) const;
    void showBlasts(Scene& scene, const Performance& performance, double time) const;

private:
    struct Lane {
        Sprite mine, word;
        Animation burst;  // It has no frames if flashes are off.
        int lift = 0;     // It leads from a note's lower edge up to its middle, where a mine has its own.
    };

    void showLane(Scene& scene, const Performance& performance, const ScrollWindow& window, int lane) const;

    StageLayout layout_;
    PerLane<Lane> lanes_;
};

}  // namespace koolkey
