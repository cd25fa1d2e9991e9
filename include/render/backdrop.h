#pragma once

#include "render/sprite_maker.h"
#include "render/stage_layout.h"

namespace koolkey {

// This is all of a playfield that never moves: the dimmed background, the lanes and their lines, the stage's
// sides.
class Backdrop {
public:
    Backdrop(const StageLayout& layout, const Skin& skin, int dimPercent, SpriteMaker& maker);

    // An empty image gives a plain gradient.
    void setBackground(SharedImage background);
    // Covers the clip rectangle, which must lie within the playfield.
    void paint(const Canvas& canvas) const;

private:
    void paintBackground(int y, int begin, int end, std::uint32_t* to) const;
    void drawLanes(const Canvas& canvas) const;

    StageLayout layout_;
    SkinIni ini_;
    Color dim_;
    Sprite left_, right_, hint_;
    SharedImage background_;
    std::vector<std::uint32_t> shades_;  // Each of these lies over one row of the background.
    // Only the stage with its sides is kept as a picture: one of the whole window takes megabytes.
    Rect band_;
    Image image_;
    // Each row has one here that looks the same across the stage. Reading a few rows over and over spares the
    // cache.
    std::vector<int> stageRows_;
};

}  // namespace koolkey
