#include "render/playfield.h"

namespace koolkey {

Playfield::Playfield(Graphics graphics, const Rect& area, const Skin& skin, const PlayfieldStyle& style)
    : graphics_(std::move(graphics)),
      area_{area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)},
      layout_(area_.size(), skin.ini, style),
      scrollSpeed_(style.scrollSpeed),
      keysUnderNotes_(skin.ini.keysUnderNotes),
      flashes_(style.flashes),
      backdrop_(layout_, skin, style.backgroundDim, maker_),
      // osu! draws this one picture at a unit to the pixel.
      stageBottom_(maker_.animation(
          skin.stageBottom, sizeAt(skin.stageBottom, layout_.unit * kSkinPixelsPerUnit), kSkinFrameMs)),
      notes_(layout_, skin, style, maker_),
      mines_(layout_, skin, style, notes_, maker_),
      keys_(layout_, skin, notes_, maker_),
      hud_(layout_, skin, style),
      judgements_(layout_, hud_, skin, style, maker_),
      scores_(hud_, skin, maker_) {
    maker_ = SpriteMaker(layout_.size);
}

void Playfield::setBackground(SharedImage background) {
    backdrop_.setBackground(std::move(background));
    invalidate();
}

void Playfield::rearrangeHud(const Skin& skin, const PlayfieldStyle& style) {
    SpriteMaker maker(layout_.size);
    hud_ = {layout_, skin, style};
    judgements_ = {layout_, hud_, skin, style, maker};
    scores_ = {hud_, skin, maker};
    captions_ = {graphics_, layout_, hud_, keys_};
    invalidate();
}

// It goes from the back to the front.
void Playfield::draw(BackBuffer& buffer, const Performance& performance, double time,
                     const PlayfieldExtras& extras) {
    const ScrollWindow window(layout_, scrollSpeed_, performance.chart().scroll.positionAt(time));
    keys_.showLights(scene_, performance, time);
    notes_.showBarLines(scene_, performance.chart(), window);
    if (keysUnderNotes_) keys_.showKeys(scene_, performance);
    const std::size_t firstScrolling = scene_.count();
    mines_.showMines(scene_, performance, window);
    notes_.showNotes(scene_, performance, window, time);
    const Rect occupied = scene_.extentFrom(firstScrolling);
    if (!keysUnderNotes_) keys_.showKeys(scene_, performance);
    const Sprite& bottom = stageBottom_.looped(time);
    const Rect place{layout_.stage.centerX() - bottom.width() / 2, layout_.size.height - bottom.height(),
                     bottom.width(), bottom.height()};
    scene_.add({&bottom, layout_.oriented(place), kWhite, layout_.upscroll});
    scene_.endGroup();
    if (flashes_) keys_.showFlashes(scene_, performance, time);
    mines_.showBlasts(scene_, performance, time);
    for (int lane = 0; extras.keyStrokes && lane < kLaneCount; ++lane)
        keys_.showStrokes(scene_, window, lane, (*extras.keyStrokes)[lane]);

    judgements_.show(scene_, performance, time, occupied);
    scores_.show(scene_, performance, time, extras.pace);
    captions_.show(scene_, extras, performance.chart(), time);
    scene_.paint(backdrop_, buffer, area_);
}

}  // namespace koolkey
