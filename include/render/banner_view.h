#pragma once

#include "render/playfield_extras.h"
#include "render/playfield_style.h"
#include "render/scene.h"
#include "render/stage_layout.h"
#include "render/word_art.h"

namespace koolkey {

// This is what is announced across the stage: the song as it begins, the count after a pause, and how the
// play has ended.
class BannerView {
public:
    BannerView(const StageLayout& layout, const PlayfieldStyle& style, WordArt& words);

    // The title card's jacket is cut from it.
    void setArt(SharedImage art);
    // It makes way before the first note reaches it. Returns its opacity.
    double showTitleCard(Scene& scene, WordArt& words, const PlayfieldExtras& extras, const Chart& chart,
                         const ScrollWindow& window, double time);
    void show(Scene& scene, const Performance& performance, double time, const PlayfieldExtras& extras) const;

private:
    struct Ending {
        Sprite word;
        Color color;
    };

    Image drawTitleCard(WordArt& words, const PlayfieldExtras& extras) const;
    void showEnding(Scene& scene, const Ending& ending, double age) const;

    StageLayout layout_;
    bool flashes_;
    bool motion_;
    int fallingY_;
    SharedImage art_;
    Caption card_;
    Sprite band_, glow_;
    Ending fullCombo_, allKool_, failed_;
    std::array<Sprite, 3> counts_;
};

}  // namespace koolkey
