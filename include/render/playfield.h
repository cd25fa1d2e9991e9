#pragma once

#include "render/backdrop.h"
#include "render/banner_view.h"
#include "render/cabinet.h"
#include "render/hud_views.h"
#include "render/mine_view.h"

namespace koolkey {

// Draws a play into one rectangle of a back buffer. A frame follows from its arguments alone, so time may
// jump either way and the performance may be another each time. Only what differs from the last frame is
// drawn and marked dirty.
class Playfield {
public:
    // It keeps no reference to its arguments. Make a new one when the skin, the style or the size changes.
    Playfield(const Graphics& graphics, const Rect& area, const Skin& skin, const PlayfieldStyle& style);

    const Rect& area() const { return area_; }
    // An image of the area's size, as loadImage(file, size) gives, is not copied. An empty one removes it.
    void setBackground(SharedImage background);
    void setScrollSpeed(double speed) { scrollSpeed_ = speed; }
    const HudLayout& hud() const { return hud_; }
    // It is quicker than making a new one, if only the display's parts have changed.
    void rearrangeHud(const Skin& skin, const PlayfieldStyle& style);

    // Call it after drawing over the playfield, or before giving it another buffer.
    void invalidate() { invalidate(area_); }
    void invalidate(const Rect& part) { scene_.invalidate(part.moved(-area_.x, -area_.y)); }

    // `time` is in the chart's milliseconds.
    void draw(BackBuffer& buffer, const Performance& performance, double time,
              const PlayfieldExtras& extras = {});

private:
    Rect area_;
    StageLayout layout_;
    double scrollSpeed_;
    bool keysUnderNotes_;
    bool flashes_;
    SpriteMaker maker_{layout_.size};  // It is emptied once the views are made.
    WordArt words_;
    Backdrop backdrop_;
    BeatPulse pulse_;
    Animation stageBottom_;
    NoteView notes_;
    MineView mines_;
    KeyView keys_;
    HudLayout hud_;
    JudgementView judgements_;
    ScoreView scores_;
    CaptionView captions_{layout_, hud_};
    BannerView banners_;
    Scene scene_{layout_.size, layout_.laneEdges()};
};

}  // namespace koolkey
