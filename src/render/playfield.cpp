#include "render/playfield.h"

namespace koolkey {

Playfield::Playfield(const Graphics& graphics, const Rect& area, const Skin& skin,
                     const PlayfieldStyle& style)
    : area_{area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)},
      layout_(area_.size(), skin.ini, style),
      scrollSpeed_(style.scrollSpeed),
      keysUnderNotes_(skin.ini.keysUnderNotes),
      flashes_(style.flashes),
      words_(graphics),
      backdrop_(layout_, skin, style.backgroundDim, maker_),
      pulse_(layout_, style),
      // osu! draws this one picture at a unit to the pixel.
      stageBottom_(maker_.animation(
          skin.stageBottom, sizeAt(skin.stageBottom, layout_.unit * kSkinPixelsPerUnit), kSkinFrameMs)),
      notes_(layout_, skin, style, maker_),
      mines_(layout_, skin, style, notes_, maker_, words_),
      keys_(layout_, skin, style, notes_, maker_),
      hud_(layout_, skin, style),
      judgements_(layout_, hud_, skin, style, maker_, words_),
      scores_(hud_, skin, maker_, words_),
      banners_(layout_, style, words_) {
    maker_ = SpriteMaker(layout_.size);
}

void Playfield::setBackground(SharedImage background) {
    banners_.setArt(background);
    backdrop_.setBackground(std::move(background));
    invalidate();
}

void Playfield::rearrangeHud(const Skin& skin, const PlayfieldStyle& style) {
    SpriteMaker maker(layout_.size);
    hud_ = {layout_, skin, style};
    judgements_ = {layout_, hud_, skin, style, maker, words_};
    scores_ = {hud_, skin, maker, words_};
    captions_ = {layout_, hud_};
    invalidate();
}

// It goes from the back to the front.
void Playfield::draw(BackBuffer& buffer, const Performance& performance, double time,
                     const PlayfieldExtras& extras) {
    const ScrollWindow window(layout_, scrollSpeed_, performance.chart().scroll.positionAt(time));
    pulse_.show(scene_, performance.chart(), time, extras.speed);
    keys_.showLights(scene_, performance, time);
    notes_.showBarLines(scene_, performance.chart(), window);
    if (keysUnderNotes_) keys_.showKeys(scene_, performance);
    if (keysUnderNotes_) keys_.showBursts(scene_, performance, time);
    const double cardOpacity =
        hud_[HudPart::Title].shown
            ? banners_.showTitleCard(scene_, words_, extras, performance.chart(), window, time)
            : 0;
    const std::size_t firstScrolling = scene_.count();
    mines_.showMines(scene_, performance, window);
    const NoteView::Moment moment{performance, window, time};
    const PerLane<NoteView::Shown> shown = notes_.notesShown(moment);
    notes_.showHolds(scene_, moment, shown);
    Rect occupied = scene_.extentFrom(firstScrolling);
    judgements_.showUnderNotes(scene_, performance, time);
    const std::size_t firstHead = scene_.count();
    notes_.showHeads(scene_, moment, shown);
    occupied = occupied.united(scene_.extentFrom(firstHead));
    if (!keysUnderNotes_) {
        keys_.showKeys(scene_, performance);
        keys_.showBursts(scene_, performance, time);
    }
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
    scores_.show(scene_, words_, performance, time, extras);
    banners_.show(scene_, performance, time, extras);
    captions_.showKeyNames(scene_, words_, keys_, performance, extras);
    captions_.show(scene_, words_, extras, 1 - cardOpacity);
    scene_.paint(backdrop_, buffer, area_);
}

}  // namespace koolkey
